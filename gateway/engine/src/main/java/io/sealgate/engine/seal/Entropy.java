package io.sealgate.engine.seal;

/**
 * Tells whether a block looks random, by the entropy of its byte histogram.
 *
 * <p>This is part of the stored format: a reader that disagreed with a writer about one block would
 * reject it for good. So it uses integers alone, and rounds toward "random", the safe side.
 */
public final class Entropy {
  private static final int FRACTION_BITS = 16;

  /** floor(2^16 · log2 c) for each count c; the entry for 0 is never used. */
  private static final int[] LOG2 = new int[BlockSize.MAX_BYTES + 1];

  static {
    for (int count = 1; count < LOG2.length; count++) {
      LOG2[count] = computeLog2(count);
    }
  }

  private Entropy() {}

  /** Judges exactly one whole block. */
  public static boolean looksRandom(byte[] bytes, int offset, BlockSize size) {
    return looksRandom(histogram(bytes, offset, size), size);
  }

  /** Judges the whole block that has this histogram. */
  public static boolean looksRandom(int[] histogram, BlockSize size) {
    // Entropy is log2 n − (Σ c · log2 c) / n.
    long leastSumTimes100 =
        ((long) size.bytes() << FRACTION_BITS) * (100L * size.shift() - thresholdCentibits(size));
    return 100 * sumOfLogs(histogram) < leastSumTimes100;
  }

  /** For statistics alone: no verdict rests on it. */
  public static double bitsPerByte(int[] histogram, BlockSize size) {
    return size.shift() - (double) sumOfLogs(histogram) / ((long) size.bytes() << FRACTION_BITS);
  }

  /** The first 256 entries say how often each byte value occurs in the block. */
  public static int[] histogram(byte[] bytes, int offset, BlockSize size) {
    // Two histograms, so that a run of one byte does not wait on its own last increment.
    int[] counts = new int[512];
    int end = offset + size.bytes();
    for (int at = offset; at < end; at += 2) {
      counts[bytes[at] & 0xff]++;
      counts[256 + (bytes[at + 1] & 0xff)]++;
    }
    for (int value = 0; value < 256; value++) {
      counts[value] += counts[256 + value];
    }
    return counts;
  }

  private static long sumOfLogs(int[] histogram) {
    long sum = 0;
    for (int value = 0; value < 256; value++) {
      sum += (long) histogram[value] * LOG2[histogram[value]];
    }
    return sum;
  }

  /**
   * The most entropy that proves a block, in hundredths of a bit per byte. At h bits, at most
   * C(n+255, 255) · 2^(nh) of the 2^(8n) blocks pass, which is under one in 2^128.
   */
  static int thresholdCentibits(BlockSize size) {
    return switch (size) {
      case KIB_4 -> 762;
      case KIB_16 -> 787;
      case KIB_64 -> 796;
    };
  }

  static int log2(int count) {
    return LOG2[count];
  }

  /** Squaring a number doubles its logarithm, which brings out one binary digit at a time. */
  private static int computeLog2(int count) {
    int log = 31 - Integer.numberOfLeadingZeros(count);
    long mantissa = (long) count << (63 - log);
    for (int bit = 0; bit < FRACTION_BITS; bit++) {
      long square = Math.unsignedMultiplyHigh(mantissa, mantissa);
      boolean atLeastTwo = square < 0;
      log = (log << 1) | (atLeastTwo ? 1 : 0);
      mantissa = atLeastTwo ? square : square << 1;
    }
    return log;
  }
}
