package io.sealgate.metadata.statistics;

import io.sealgate.contract.sums.PowersOfTwo;
import java.util.List;

/** Arithmetic on a workload's sums. With nothing to divide by, every figure is 0. */
final class Figures {
  private static final List<Integer> BLOCK_SIZES = List.of(4 << 10, 16 << 10, 64 << 10);

  private Figures() {}

  static double ratio(long amount, long per) {
    return per == 0 ? 0 : (double) amount / per;
  }

  /** An estimate, or a part counted just after its whole's period began, may exceed that whole. */
  static double share(long part, long whole) {
    return Math.min(1, ratio(part, whole));
  }

  static long entry(List<Long> list, int index) {
    return index < list.size() ? list.get(index) : 0;
  }

  static long atBlockSize(List<Long> byBlockSize, int blockBytes) {
    return entry(byBlockSize, BLOCK_SIZES.indexOf(blockBytes));
  }

  static long sum(List<Long> list) {
    return list.stream().mapToLong(Long::longValue).sum();
  }

  /** Takes the values within each power of two to be spread evenly. */
  static double quantile(List<Long> byPowerOfTwo, double share) {
    double left = share * sum(byPowerOfTwo);
    for (int i = 0; i < byPowerOfTwo.size(); i++) {
      long count = byPowerOfTwo.get(i);
      if (count > 0 && left <= count) {
        double above = i == 0 ? 0 : (double) PowersOfTwo.limitOf(i - 1);
        return above + (PowersOfTwo.limitOf(i) - above) * left / count;
      }
      left -= count;
    }
    return 0;
  }
}
