package io.sealgate.engine.blockmap;

/**
 * Totals for all that lies under a page, so that the top of the tree has them for the volume. No
 * check rests on them.
 *
 * @param intervals runs of neighbouring blocks with one epoch and counter, joined across pages
 * @param firstStamp stands for the epoch and counter of the very first block; 0 for a hole
 */
public record Summary(
    long mappedBytes, long pageBytes, long intervals, long firstStamp, long lastStamp) {
  public static final Summary EMPTY = new Summary(0, 0, 0, 0, 0);

  static Summary of(StoredBlock block) {
    long stamp = block.epoch().saltLow() + block.counter();
    return new Summary(block.lengthBytes(), 0, 1, stamp, stamp);
  }

  /** Joins two neighbours. */
  Summary then(Summary next) {
    boolean continued = lastStamp != 0 && lastStamp == next.firstStamp;
    return new Summary(
        mappedBytes + next.mappedBytes,
        pageBytes + next.pageBytes,
        intervals + next.intervals - (continued ? 1 : 0),
        firstStamp,
        next.lastStamp);
  }

  Summary withPage(PageRef page) {
    return new Summary(
        mappedBytes, pageBytes + page.extent().lengthBytes(), intervals, firstStamp, lastStamp);
  }
}
