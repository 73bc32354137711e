package io.sealgate.scsi;

import java.util.Arrays;

/** A command descriptor block. Numbers are big-endian and unsigned. */
final class Cdb {
  private static final int MAX_BYTES = 16;

  private final byte[] bytes;

  Cdb(byte[] bytes) {
    this.bytes = Arrays.copyOf(bytes, MAX_BYTES);
  }

  int opcode() {
    return u8(0);
  }

  int serviceAction() {
    return u8(1) & 0x1f;
  }

  /** The length that the operation code's group implies. */
  int length() {
    return switch (opcode() >> 5) {
      case 0 -> 6;
      case 1, 2 -> 10;
      case 5 -> 12;
      default -> 16;
    };
  }

  boolean has(int index, int bits) {
    return (bytes[index] & bits) != 0;
  }

  int u8(int index) {
    return bytes[index] & 0xff;
  }

  int u16(int index) {
    return (u8(index) << 8) | u8(index + 1);
  }

  long u32(int index) {
    return ((long) u16(index) << 16) | u16(index + 2);
  }

  /** Negative from 2^63 on. */
  long u64(int index) {
    return (u32(index) << 32) | u32(index + 4);
  }

  /** The LOGICAL BLOCK ADDRESS, where it usually is in a block of this length. */
  long lba() {
    return switch (length()) {
      case 6 -> u32(0) & 0x1f_ffff;
      case 10, 12 -> u32(2);
      default -> u64(2);
    };
  }

  /** Where a block of this length usually has its transfer, parameter or allocation length. */
  int countIndex() {
    return switch (length()) {
      case 6 -> 4;
      case 10 -> 7;
      case 12 -> 6;
      default -> 10;
    };
  }

  /** The number at {@link #countIndex()}. */
  long count() {
    return switch (length()) {
      case 6 -> u8(countIndex());
      case 10 -> u16(countIndex());
      default -> u32(countIndex());
    };
  }
}
