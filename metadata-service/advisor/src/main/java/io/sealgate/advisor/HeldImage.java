package io.sealgate.advisor;

import java.util.List;

/**
 * A disk image that is to be copied into an empty block volume, from front to back.
 *
 * @param logicalBytes what is not zero, in blocks of 4 KiB
 * @param byBlockSize in the order of {@link Choice#BLOCK_SIZES}
 */
public record HeldImage(long logicalBytes, List<Footprint> byBlockSize) implements Holdings {
  /** How many blocks share a leaf page. */
  public static final int PAGE_BLOCKS = 128;

  /**
   * Where its data lies, at one block size.
   *
   * @param pages the leaf pages that have a block
   * @param extents the runs of neighbouring blocks, cut at the ends of pages
   */
  public record Footprint(double blocks, double pages, double extents) {}
}
