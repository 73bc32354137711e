package io.sealgate.engine.blockmap;

/**
 * The shape of the tree, which is the same for every volume: a block's address is its path. So
 * growing a volume changes no page, and a page that would be empty is simply absent.
 */
public final class Levels {
  static final int SLOT_BITS = 7;
  public static final int SLOTS = 1 << SLOT_BITS;

  static final int LEAF = 0;
  static final int TOP = 5;

  /** A delta stands above the tree that it changes. */
  static final int DELTA = TOP + 1;

  public static final long MAX_BLOCKS = span(TOP);

  private Levels() {}

  /** How many blocks a page covers. */
  static long span(int level) {
    return 1L << (SLOT_BITS * (Math.min(level, TOP) + 1));
  }

  static int slot(int level, long block) {
    return (int) (block >>> (SLOT_BITS * level)) & (SLOTS - 1);
  }

  /** The first block of the page that covers {@code block}. */
  static long start(int level, long block) {
    return block & -span(level);
  }

  static long end(int level, long block) {
    return start(level, block) + span(level);
  }
}
