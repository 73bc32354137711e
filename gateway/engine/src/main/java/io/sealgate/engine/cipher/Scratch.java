package io.sealgate.engine.cipher;

import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;

/**
 * A working array on loan, wiped when it is given back so that no plaintext outlives its request.
 * Reuse keeps the arrays in the processor's cache, which fresh ones never are.
 */
public final class Scratch implements AutoCloseable {
  /** The largest block, and a tag after it. */
  public static final int MAX_BYTES = 64 * 1024 + Gcm.TAG_BYTES;

  private static final ArrayBlockingQueue<byte[]> IDLE = new ArrayBlockingQueue<>(64);

  private final byte[] bytes;
  private final int length;
  private boolean returned;

  private Scratch(byte[] bytes, int length) {
    this.bytes = bytes;
    this.length = length;
  }

  /** Lends an array of zeros. The borrower may use its first {@code length} bytes. */
  public static Scratch borrow(int length) {
    if (length > MAX_BYTES) {
      throw new IllegalArgumentException("no scratch array holds " + length + " bytes");
    }
    byte[] idle = IDLE.poll();
    return new Scratch(idle == null ? new byte[MAX_BYTES] : idle, length);
  }

  public byte[] bytes() {
    if (returned) {
      throw new IllegalStateException("the array may be someone else's by now");
    }
    return bytes;
  }

  @Override
  public void close() {
    if (!returned) {
      returned = true;
      Arrays.fill(bytes, 0, length, (byte) 0);
      IDLE.offer(bytes);
    }
  }
}
