package io.sealgate.engine.cipher;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** One AES block as an element of GF(2^128), in the little-endian order of IEEE 1619. */
record Word(long low, long high) {
  static final Word ZERO = new Word(0, 0);

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** What x^128 reduces to: x^7 + x^2 + x + 1. */
  private static final long REDUCTION = 0x87;

  static Word read(byte[] bytes, int offset) {
    return new Word((long) LONGS.get(bytes, offset), (long) LONGS.get(bytes, offset + 8));
  }

  /** Reads under 16 bytes, followed by a one bit and zeros. */
  static Word readPadded(byte[] bytes, int offset, int length) {
    byte[] padded = new byte[Aes.BLOCK_BYTES];
    System.arraycopy(bytes, offset, padded, 0, length);
    padded[length] = (byte) 0x80;
    return read(padded, 0);
  }

  /** The XOR of all blocks in a range. */
  static Word sum(byte[] bytes, int offset, int length) {
    long low = 0;
    long high = 0;
    for (int at = offset; at < offset + length; at += Aes.BLOCK_BYTES) {
      low ^= (long) LONGS.get(bytes, at);
      high ^= (long) LONGS.get(bytes, at + 8);
    }
    return new Word(low, high);
  }

  void write(byte[] bytes, int offset) {
    LONGS.set(bytes, offset, low);
    LONGS.set(bytes, offset + 8, high);
  }

  Word xor(Word other) {
    return new Word(low ^ other.low, high ^ other.high);
  }

  /** Multiplies by x, without a branch on secret bits. */
  Word doubled() {
    return new Word((low << 1) ^ ((high >> 63) & REDUCTION), (high << 1) | (low >>> 63));
  }

  /** XORs block i of a range with this word times x^i. The range may be its own output. */
  void mask(byte[] in, int inOffset, int length, byte[] out, int outOffset) {
    long maskLow = low;
    long maskHigh = high;
    for (int at = 0; at < length; at += Aes.BLOCK_BYTES) {
      LONGS.set(out, outOffset + at, (long) LONGS.get(in, inOffset + at) ^ maskLow);
      LONGS.set(out, outOffset + at + 8, (long) LONGS.get(in, inOffset + at + 8) ^ maskHigh);
      long carry = (maskHigh >> 63) & REDUCTION;
      maskHigh = (maskHigh << 1) | (maskLow >>> 63);
      maskLow = (maskLow << 1) ^ carry;
    }
  }
}
