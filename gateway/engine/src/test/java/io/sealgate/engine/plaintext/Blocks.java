package io.sealgate.engine.plaintext;

import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.seal.Nonce;
import io.sealgate.engine.seal.Scheme;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;

/** Blocks whose bytes follow from their version. None holds a zero, so wiping can be counted. */
final class Blocks {
  private static final Epoch EPOCH =
      new Epoch(Scheme.MERKLE, BlockSize.KIB_4, new UUID(1, 2), 3, 4);

  private Blocks() {}

  static BlockVersion version(int number) {
    return new BlockVersion(EPOCH, new Nonce(0, number));
  }

  static byte[] plain(int number, int length) {
    byte[] plain = new byte[length];
    for (int at = 0; at < length; at += 1024) {
      byte value = (byte) (1 + (number * 67L + at / 1024) % 251);
      Arrays.fill(plain, at, Math.min(at + 1024, length), value);
    }
    return plain;
  }

  static void offer(KeptBlocks.Use use, long offsetBytes, int number, int length) {
    use.offer(offsetBytes, version(number), plain(number, length), 0, length);
  }

  /** Whether the block was served. Fails if it was, with other bytes than its own. */
  static boolean copy(KeptBlocks.Use use, long offsetBytes, int number, int length) {
    byte[] into = new byte[length + 3];
    boolean served = use.copy(offsetBytes, version(number), into, 3);
    if (served && !Arrays.equals(into, 3, into.length, plain(number, length), 0, length)) {
      throw new AssertionError("version " + number + " came back with other bytes");
    }
    return served;
  }

  static long unwipedBytes(PlaintextMemory memory) {
    long count = 0;
    for (ByteBuffer slab : memory.slabs.contents()) {
      byte[] bytes = new byte[slab.capacity()];
      slab.get(0, bytes);
      for (byte value : bytes) {
        count += value == 0 ? 0 : 1;
      }
    }
    return count;
  }
}
