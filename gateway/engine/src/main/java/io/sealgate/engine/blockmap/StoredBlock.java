package io.sealgate.engine.blockmap;

import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.seal.Epoch;
import org.jspecify.annotations.Nullable;

/** All that it takes to find one block, and to prove that it is the one written. */
public final class StoredBlock {
  private final Epoch epoch;
  private final int counter;
  private final BlobId blob;
  private final long offsetBytes;
  private final byte @Nullable [] leaf;

  /** Takes over the leaf, which is null if the block proves itself. */
  public StoredBlock(
      Epoch epoch, int counter, BlobId blob, long offsetBytes, byte @Nullable [] leaf) {
    this.epoch = epoch;
    this.counter = counter;
    this.blob = blob;
    this.offsetBytes = offsetBytes;
    this.leaf = leaf;
  }

  public Epoch epoch() {
    return epoch;
  }

  public int counter() {
    return counter;
  }

  public BlobId blob() {
    return blob;
  }

  public long offsetBytes() {
    return offsetBytes;
  }

  public int lengthBytes() {
    return epoch.blockSize().bytes();
  }

  /** Must not be changed. */
  public byte @Nullable [] leaf() {
    return leaf;
  }

  /** Whether this block's bytes start where the other's end. */
  public boolean liesAfter(StoredBlock other) {
    return offsetBytes == other.offsetBytes + other.lengthBytes() && blob.equals(other.blob);
  }

  boolean sharesCounterWith(StoredBlock other) {
    return counter == other.counter && epoch.equals(other.epoch);
  }
}
