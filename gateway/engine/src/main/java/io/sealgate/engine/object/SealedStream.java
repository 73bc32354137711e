package io.sealgate.engine.object;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Bytes;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobAccess;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobLedger;
import io.sealgate.engine.blob.BlobWriter;
import io.sealgate.engine.blob.Extent;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Lays one part's sealed blocks and pages into blobs, in order. A small part waits in memory and
 * ends up in a shared blob; anything larger streams into blobs of its own. For one thread.
 */
final class SealedStream implements AutoCloseable {
  /** The most sealed blocks that a part may have and still share a blob. */
  static final int MAX_SHARED_BYTES = 128 * 1024;

  private static final int MOST_FINISHING = 3;

  private static final class OpenBlob {
    final BlobId id;
    final BlobWriter writer;
    long lengthBytes;

    OpenBlob(BlobId id, BlobWriter writer) {
      this.id = id;
      this.writer = writer;
    }

    void write(byte[] bytes, int length) throws UnavailableException {
      writer.write(bytes, 0, length);
      lengthBytes += length;
    }

    BlobId finish() throws UnavailableException {
      try (writer) {
        writer.finish();
        return id;
      }
    }
  }

  private final BlobAccess backend;
  private final BlobLedger ledger;
  private final BlobPacker packer;
  private final Queue<CompletableFuture<BlobId>> finishing = new ArrayDeque<>(0);
  private HeldBlobs held;

  /** Null once the part has a blob of its own. */
  private @Nullable ByteArrayOutputStream waiting = new ByteArrayOutputStream(0);

  private @Nullable OpenBlob open;

  SealedStream(BlobAccess backend, BlobLedger ledger, BlobPacker packer) {
    this.backend = backend;
    this.ledger = ledger;
    this.packer = packer;
    this.held = new HeldBlobs(ledger);
  }

  void appendBlocks(byte[] sealed, int length) throws UnavailableException {
    if (waiting != null && waiting.size() + length <= MAX_SHARED_BYTES) {
      waiting.write(sealed, 0, length);
    } else {
      ownBlob().write(sealed, length);
    }
  }

  /** The page goes directly after what was appended last, unless that ended its blob. */
  Extent appendPage(byte[] sealed) throws UnavailableException {
    OpenBlob blob = ownBlob();
    Extent where = new Extent(blob.id, blob.lengthBytes, sealed.length);
    blob.write(sealed, sealed.length);
    return where;
  }

  /** Appends the last page. Everything is durable on return. */
  Extent finish(byte[] sealedPage) throws UnavailableException {
    if (waiting == null) {
      Extent where = appendPage(sealedPage);
      endBlob();
      awaitAllBut(0);
      return where;
    }
    int pageOffset = waiting.size();
    BlobPacker.Packed packed = packer.store(Bytes.concat(waiting.toByteArray(), sealedPage));
    held.addPacked(packed.blob());
    Extent part = packed.part();
    return new Extent(part.blob(), part.offsetBytes() + pageOffset, sealedPage.length);
  }

  boolean isShared() {
    return waiting != null;
  }

  boolean isBlobFull() {
    return open != null && open.writer.isFull();
  }

  /** Must not be called between blocks and their leaf page. */
  void endBlobIfFull() throws UnavailableException {
    if (!isBlobFull()) {
      return;
    }
    awaitAllBut(MOST_FINISHING - 1);
    OpenBlob full = requireNonNull(open);
    if (full.writer.mayOverlapNext()) {
      finishing.add(Background.start(full::finish));
      open = null;
    } else {
      endBlob();
    }
  }

  /** Passes on the duty to release the blobs written so far. */
  HeldBlobs takeBlobs() {
    HeldBlobs taken = held;
    held = new HeldBlobs(ledger);
    return taken;
  }

  @Override
  public void close() {
    if (open != null) {
      open.writer.close();
      open = null;
    }
    // A blob that landed after its release could be missed by the delete that is meant for it.
    finishing.forEach(blob -> blob.handle((id, failure) -> true).join());
    finishing.clear();
    held.close();
  }

  private OpenBlob ownBlob() throws UnavailableException {
    if (open == null) {
      BlobId id = ledger.allocate(1);
      held.add(id);
      open = new OpenBlob(id, backend.create(id));
      if (waiting != null) {
        open.write(waiting.toByteArray(), waiting.size());
        waiting = null;
      }
    }
    return open;
  }

  private void endBlob() throws UnavailableException {
    OpenBlob ended = open;
    if (ended != null) {
      open = null;
      ended.finish();
    }
  }

  private void awaitAllBut(int latest) throws UnavailableException {
    while (finishing.size() > latest) {
      Background.await(finishing.remove(), UnavailableException.class);
    }
  }
}
