package io.sealgate.engine.plaintext;

/** Folds numbers into a 64-bit name. A collision costs a worse forecast, and nothing else. */
final class Mix {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private Mix() {}

  static long of(long first, long second) {
    return stir(stir(first + 1) + second);
  }

  static long of(long first, long second, long third) {
    return stir(of(first, second) + third);
  }

  private static long stir(long value) {
    long product = (value ^ (value >>> 32)) * GOLDEN_RATIO;
    return product ^ (product >>> 29);
  }
}
