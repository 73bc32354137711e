package io.sealgate.benchmarks.integrity;

import java.util.List;

/** All that the paper tells of one of its three NFS traces: Table 6, in blocks of 4 KiB. */
record TraceCounts(String name, int files, int blockWrites, int blockReads) {
  static final TraceCounts LAIR = new TraceCounts("LAIR", 7017, 66_331, 23_281);
  static final TraceCounts DEASNA = new TraceCounts("DEASNA", 890, 64_091, 521);
  static final TraceCounts HOME02 = new TraceCounts("HOME02", 183, 89_425, 11_815);
  static final List<TraceCounts> ALL = List.of(LAIR, DEASNA, HOME02);

  private static final int QUICK_DIVISOR = 200;

  TraceCounts scaled(boolean quick) {
    int divisor = quick ? QUICK_DIVISOR : 1;
    return new TraceCounts(
        name,
        Math.ceilDiv(files, divisor),
        Math.ceilDiv(blockWrites, divisor),
        Math.ceilDiv(blockReads, divisor));
  }

  /** So that no table passes a generated trace off as the real one. */
  String standInLabel() {
    return name + " stand-in";
  }
}
