package io.sealgate.gateway.s3.checksum;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Arithmetic modulo a CRC's polynomial. Values are reflected: the top bit is the constant term.
 *
 * <p>These CRCs start and end by inverting every bit, so the inversions cancel and crc(A, B) is
 * crc(A) · x^(bits of B) + crc(B). That gives an object's CRC from those of its parts.
 */
enum Crc {
  CRC32(32, 0xedb88320L),
  CRC32C(32, 0x82f63b78L),
  CRC64NVME(64, 0x9a6c9329ac4bc9b5L);

  private final int widthBits;
  private final long polynomial;

  Crc(int widthBits, long polynomial) {
    this.widthBits = widthBits;
    this.polynomial = polynomial;
  }

  long concatenate(long first, long second, long secondLengthBytes) {
    long shifted = first;
    long power = 1L << (widthBits - 1 - Byte.SIZE);
    for (long exponent = secondLengthBytes; exponent != 0; exponent >>>= 1) {
      if ((exponent & 1) != 0) {
        shifted = multiply(shifted, power);
      }
      power = multiply(power, power);
    }
    return shifted ^ second;
  }

  long timesX(long value) {
    return (value >>> 1) ^ (-(value & 1) & polynomial);
  }

  byte[] toBytes(long value) {
    byte[] all = ByteBuffer.allocate(Long.BYTES).putLong(value).array();
    return Arrays.copyOfRange(all, Long.BYTES - widthBits / Byte.SIZE, Long.BYTES);
  }

  /** Adapts one of the JDK's CRCs, which use the processor's instructions. */
  Hasher hasher(java.util.zip.Checksum crc) {
    return new Hasher() {
      @Override
      public void update(byte[] bytes, int offset, int length) {
        crc.update(bytes, offset, length);
      }

      @Override
      public byte[] finish() {
        long value = crc.getValue();
        crc.reset();
        return toBytes(value);
      }
    };
  }

  private long multiply(long left, long right) {
    long product = 0;
    long term = right;
    for (int bit = widthBits - 1; bit >= 0; bit--) {
      product ^= -((left >>> bit) & 1) & term;
      term = timesX(term);
    }
    return product;
  }
}
