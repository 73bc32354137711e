package io.sealgate.advisor;

/**
 * A block volume's tree, in the counts that decide its size; see docs/format.md. Intervals and runs
 * are cut at the ends of pages.
 *
 * @param pages leaf pages
 * @param blobs the blobs that each leaf page names, summed over the pages; likewise {@code epochs}
 * @param spanPages from the first leaf page to the last, with the empty ones
 */
record BlockMap(
    double blocks,
    double leaves,
    double pages,
    double intervals,
    double runs,
    double blobs,
    double epochs,
    double spanPages) {
  static final int SLOTS = HeldImage.PAGE_BLOCKS;

  private static final int BRANCH_LEVELS = 5;
  private static final int SEAL_BYTES = 24;
  private static final int EPOCH_BYTES = 34;
  private static final int BLOB_BYTES = 24;

  // These hold numbers of varying width, and are averages.
  private static final double LEAF_PAGE_BYTES = SEAL_BYTES + 4;
  private static final double BRANCH_PAGE_BYTES = SEAL_BYTES + 17 + EPOCH_BYTES + BLOB_BYTES;
  private static final double LINK_BYTES = 61;
  private static final double INTERVAL_BYTES = 4;
  private static final double RUN_BYTES = 5;

  /** All but the leaves. */
  double frameBytes() {
    double bytes = listBytes() + pages * (LEAF_PAGE_BYTES + LINK_BYTES);
    bytes += blobs * BLOB_BYTES + epochs * EPOCH_BYTES;
    double children = pages;
    double span = spanPages;
    for (int level = 1; level <= BRANCH_LEVELS && pages > 0; level++) {
      span = Math.ceil(span / SLOTS);
      children = Math.max(1, span * -Math.expm1(children * Math.log1p(-1 / span)));
      bytes += children * (BRANCH_PAGE_BYTES + (level < BRANCH_LEVELS ? LINK_BYTES : 0));
    }
    return bytes;
  }

  double leafBytes(Choice choice) {
    return leaves * choice.traits().leafBytes();
  }

  private double listBytes() {
    double bitmapBytes = Math.max(pages, blocks / Byte.SIZE);
    return intervals * INTERVAL_BYTES + runs * RUN_BYTES + bitmapBytes;
  }
}
