package io.sealgate.scsi;

/** Logical blocks that lie inside the disk; there may be none. */
record Extent(long lba, long blocks) {
  static final int BLOCK_BYTES = 512;

  long offsetBytes() {
    return lba * BLOCK_BYTES;
  }

  long lengthBytes() {
    return blocks * BLOCK_BYTES;
  }

  /** The length of an extent that is small enough to be in memory. */
  int transferBytes() {
    return Math.toIntExact(lengthBytes());
  }

  /** The leading blocks that so many bytes fill. */
  Extent filledBy(int bytes) {
    return new Extent(lba, Math.min(blocks, bytes / BLOCK_BYTES));
  }
}
