package io.sealgate.contract.sums;

/** Lists in which entry 0 counts values up to 1, and entry i those above 2^(i-1), up to 2^i. */
public final class PowersOfTwo {
  /** Enough for any value. */
  public static final int ENTRIES = Long.SIZE;

  private PowersOfTwo() {}

  public static int entryOf(long value) {
    return value <= 1 ? 0 : Long.SIZE - Long.numberOfLeadingZeros(value - 1);
  }

  /** The largest value that an entry counts. */
  public static long limitOf(int entry) {
    return entry >= Long.SIZE - 1 ? Long.MAX_VALUE : 1L << entry;
  }
}
