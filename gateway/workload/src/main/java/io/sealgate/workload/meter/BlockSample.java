package io.sealgate.workload.meter;

/**
 * Chooses blocks by a knock-out tournament: at level k, one is left of each aligned group of 2^k.
 * So every block has the same chance, each level's sample lies within the one below, and the chosen
 * blocks of a range are found without looking at the others.
 */
final class BlockSample {
  static final int MAX_LEVEL = 48;

  private static final int LEVEL_BITS = 6;

  private BlockSample() {}

  /** The group's chosen block, or -1 unless that is between {@code first} and {@code last}. */
  static long winner(long seed, int level, long group, long first, long last) {
    long winner = group;
    for (int round = level; round > 0; round--) {
      winner = winningHalf(seed, round, winner);
      if (winner < first >> (round - 1) || winner > last >> (round - 1)) {
        return -1;
      }
    }
    return winner;
  }

  /** The highest level at which a block is chosen, given that it is at {@code level}. */
  static int topLevel(long seed, int level, long block) {
    int top = level;
    while (top < MAX_LEVEL && winningHalf(seed, top + 1, block >> (top + 1)) == block >> top) {
      top++;
    }
    return top;
  }

  private static long winningHalf(long seed, int level, long group) {
    return 2 * group + (Places.hash(~seed, (group << LEVEL_BITS) + level) & 1);
  }
}
