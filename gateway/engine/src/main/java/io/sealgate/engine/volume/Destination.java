package io.sealgate.engine.volume;

import io.sealgate.engine.blockmap.Addresses;
import io.sealgate.engine.cipher.Scratch;
import java.io.IOException;
import java.util.Arrays;

/** A caller's array, which stands for a range of the volume and takes the parts of blocks in it. */
final class Destination implements BlockSink {
  private final long fromBytes;
  private final long toBytes;
  private final byte[] into;
  private final int at;

  Destination(long offsetBytes, byte[] into, int at, int length) {
    this.fromBytes = offsetBytes;
    this.toBytes = offsetBytes + length;
    this.into = into;
    this.at = at;
  }

  long fromBytes() {
    return fromBytes;
  }

  long toBytes() {
    return toBytes;
  }

  @Override
  public boolean take(long address, Source source) throws IOException {
    int blockBytes = Addresses.sizeAt(address).bytes();
    long start = Addresses.offsetBytes(address);
    if (start >= fromBytes && start + blockBytes <= toBytes) {
      return source.fill(into, place(start));
    }
    try (Scratch block = Scratch.borrow(blockBytes)) {
      boolean filled = source.fill(block.bytes(), 0);
      if (filled) {
        int first = place(start);
        int skipped = (int) Math.max(0, fromBytes - start);
        System.arraycopy(block.bytes(), skipped, into, first, place(start + blockBytes) - first);
      }
      return filled;
    }
  }

  void zero(long startBytes, long endBytes) {
    Arrays.fill(into, place(startBytes), place(endBytes), (byte) 0);
  }

  private int place(long offsetBytes) {
    return at + (int) (Math.clamp(offsetBytes, fromBytes, toBytes) - fromBytes);
  }
}
