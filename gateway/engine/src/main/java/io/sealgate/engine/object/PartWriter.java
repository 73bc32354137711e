package io.sealgate.engine.object;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.cipher.Scratch;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.index.PageMeter;
import io.sealgate.engine.plaintext.BlockVersion;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.seal.BlockSealer;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.seal.Nonce;
import io.sealgate.engine.seal.PageSealer;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.engine.tree.LeafPage;
import io.sealgate.engine.tree.Root;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Seals one part as it streams in, 64 KiB at a time. For one thread. After a failure it can only be
 * closed: a second attempt is a new writer, with a new epoch.
 */
public final class PartWriter implements AutoCloseable {
  /** What one epoch's keys may seal. */
  static final long MAX_BYTES = 64L << 30;

  private static final int PIECE_BYTES = BlockSize.MAX_BYTES;

  private final int blockBytes;
  private final BlockSealer blocks;
  private final SealedStream stream;
  private final TreeBuilder tree;
  private final Epoch epoch;
  private final KeptBlocks.Use kept;

  /** Borrowed only while bytes wait, since the next write, or the commit, may be long in coming. */
  private @Nullable Scratch unsealed;

  private int unsealedBytes;
  private long nextBlock;
  private LeafPage.Builder run = new LeafPage.Builder();
  private long runBytes;
  private Randomness randomness = Randomness.NONE;
  private boolean usable = true;

  PartWriter(
      SealingPolicy policy,
      SealedStream stream,
      PageIndex index,
      PageMeter meter,
      KeptBlocks.Use kept) {
    PageSealer pages = new PageSealer(policy);
    this.blockBytes = policy.blockSize().bytes();
    this.blocks = BlockSealer.of(policy.key(), pages.epoch());
    this.stream = stream;
    this.tree = new TreeBuilder(pages, stream, index, meter);
    this.epoch = pages.epoch();
    this.kept = kept;
  }

  /** Keeps no reference to {@code bytes}. Blocks while the backend is behind. */
  public void write(byte[] bytes, int offset, int length) throws UnavailableException {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    claim();
    int at = offset;
    while (at < offset + length) {
      int taken = Math.min(offset + length - at, PIECE_BYTES - unsealedBytes);
      if (taken == PIECE_BYTES) {
        seal(bytes, at, taken);
      } else {
        if (unsealed == null) {
          unsealed = Scratch.borrow(PIECE_BYTES);
        }
        System.arraycopy(bytes, at, unsealed.bytes(), unsealedBytes, taken);
        unsealedBytes += taken;
        if (unsealedBytes == PIECE_BYTES) {
          sealWaiting();
        }
      }
      at += taken;
    }
    usable = true;
  }

  /** The part is durable on return. */
  public Sealed finish() throws UnavailableException {
    claim();
    sealWaiting();
    Root root = nextBlock == 0 ? Root.EMPTY : Root.of(tree.finish(run.build(), runBytes));
    return new Sealed(root, root.lengthBytes(), tree.pageBytes(), randomness, stream.takeBlobs());
  }

  /** Gives up the part, unless it was finished. */
  @Override
  public void close() {
    usable = false;
    if (unsealed != null) {
      unsealed.close();
    }
    stream.close();
  }

  /** Leaves the writer unusable unless the caller runs to its end. */
  private void claim() {
    if (!usable) {
      throw new IllegalStateException("the part is finished, closed or has failed");
    }
    usable = false;
  }

  private void sealWaiting() throws UnavailableException {
    if (unsealed != null) {
      try (Scratch waiting = unsealed) {
        unsealed = null;
        seal(waiting.bytes(), 0, unsealedBytes);
      }
      unsealedBytes = 0;
    }
  }

  private void seal(byte[] plain, int offset, int length) throws UnavailableException {
    if (nextBlock * blockBytes + length > MAX_BYTES) {
      throw new IllegalArgumentException("a part is at most 64 GiB");
    }
    if (run.isFull() || stream.isBlobFull()) {
      tree.add(run.build(), runBytes);
      run = new LeafPage.Builder();
      runBytes = 0;
      stream.endBlobIfFull();
    }
    try (Scratch sealed = Scratch.borrow(length + BlockSealer.SPARE_BYTES)) {
      for (int at = 0; at < length; at += blockBytes) {
        int size = Math.min(length - at, blockBytes);
        Nonce nonce = Nonce.first(nextBlock);
        run.add(blocks.seal(nonce, plain, offset + at, size, sealed.bytes(), at));
        kept.offer(
            nextBlock++ * blockBytes, new BlockVersion(epoch, nonce), plain, offset + at, size);
      }
      stream.appendBlocks(sealed.bytes(), length);
    }
    runBytes += length;
    randomness = randomness.with(plain, offset, length);
  }
}
