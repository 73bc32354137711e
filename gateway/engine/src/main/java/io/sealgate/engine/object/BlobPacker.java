package io.sealgate.engine.object;

import io.sealgate.engine.Batcher;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobAccess;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobLedger;
import io.sealgate.engine.blob.BlobWriter;
import io.sealgate.engine.blob.Extent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Lets small parts that arrive together share a blob, and so the cost of making it durable. */
final class BlobPacker implements AutoCloseable {
  private static final int MAX_BLOB_BYTES = 4 << 20;

  /** Where a part lies, and with how much else. */
  record Packed(Extent part, SharedBlob blob) {}

  private final BlobAccess backend;
  private final BlobLedger ledger;
  private final Batcher<byte[], Packed> batcher;

  BlobPacker(BlobAccess backend, BlobLedger ledger) {
    this.backend = backend;
    this.ledger = ledger;
    this.batcher =
        new Batcher<>("blob-packer", MAX_BLOB_BYTES, part -> part.length, this::writeBlob);
  }

  /** Durable on return. The caller then holds the blob, and must release it in the ledger. */
  Packed store(byte[] sealedPart) throws UnavailableException {
    return batcher.call(sealedPart);
  }

  private List<Packed> writeBlob(List<byte[]> parts) throws UnavailableException {
    ByteBuffer joined = ByteBuffer.allocate(parts.stream().mapToInt(part -> part.length).sum());
    BlobId id = ledger.allocate(parts.size());
    SharedBlob blob = new SharedBlob(id, joined.capacity(), parts.size());
    List<Packed> packed = new ArrayList<>(parts.size());
    for (byte[] part : parts) {
      packed.add(new Packed(new Extent(id, joined.position(), part.length), blob));
      joined.put(part);
    }
    try (BlobWriter writer = backend.create(id)) {
      writer.write(joined.array(), 0, joined.capacity());
      writer.finish();
      return packed;
    } catch (UnavailableException | RuntimeException e) {
      parts.forEach(part -> ledger.release(id, false));
      throw e;
    }
  }

  @Override
  public void close() {
    batcher.close();
  }
}
