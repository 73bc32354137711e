package io.sealgate.advisor;

/**
 * What scattered writes leave behind in a span of a block volume.
 *
 * @param writes the pieces of those writes that are still live
 * @param runs the places where they start a new run of stored blocks
 * @param intervals the places where they start a new counter interval
 * @param cutShare the share of the boundaries between blocks that they have touched
 */
record Scatter(double writes, double runs, double intervals, double cutShare) {
  private static final Scatter NONE = new Scatter(0, 0, 0, 0);

  /** From here on the normal approximation is good to a percent. */
  private static final double MANY_WRITES = 8;

  /**
   * Writes that fall as in a Poisson process.
   *
   * @param touched the blocks that they touch, summed over the writes
   * @param filledShare of the span, what had been written before
   */
  static Scatter atRandom(double count, double touched, double slots, double filledShare) {
    if (count == 0) {
      return NONE;
    }
    // At a boundary between two blocks: the writes that end there, as many that start there, and
    // those that go across. The last of them decides whether the two lie side by side.
    double ending = count / slots;
    double all = 2 * ending + (touched - count) / slots;
    double cutShare = -Math.expm1(-all);
    double runs = cutShare * 2 * ending / all;
    double beforeOldBlock = Math.exp(-touched / slots) * -Math.expm1(-ending);
    double beforeHole = (1 - filledShare) * beforeOldBlock;
    return new Scatter(
        slots * (runs - beforeOldBlock),
        slots * (runs - beforeHole),
        slots * (1 - chanceOfEqual(ending) - beforeHole),
        cutShare);
  }

  /** Writes that each have a place of their own, and cover a share of the span. */
  static Scatter withoutOverlap(double count, double touched, double slots, double coverage) {
    if (count == 0) {
      return NONE;
    }
    double pieces = Math.min(count, slots * coverage * count / touched);
    return new Scatter(pieces, pieces, pieces * (1 - coverage), 0);
  }

  /** That two Poisson counts with this mean are equal. */
  private static double chanceOfEqual(double mean) {
    if (mean > MANY_WRITES) {
      return 1 / Math.sqrt(4 * Math.PI * mean);
    }
    double chance = Math.exp(-mean);
    double sum = 0;
    for (int count = 1; count < 5 * MANY_WRITES; count++) {
      sum += chance * chance;
      chance *= mean / count;
    }
    return sum;
  }
}
