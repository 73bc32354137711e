package io.sealgate.advisor;

import io.sealgate.contract.Contents;
import io.sealgate.contract.Leaves;

/**
 * What one choice makes of a volume's whole blocks, as shares of them.
 *
 * @param withLeaf those that get a leaf
 * @param barelyCompressible those that {@code compress} has to compress from end to end
 * @param continuing the chance that a block has a leaf if the one before it has
 */
record Blend(double withLeaf, double barelyCompressible, double continuing) {
  private static final Blend ALL_LEAVES = new Blend(1, 0, 1);

  /** Counts every block that is touched, since a block volume has no others. */
  static Blend ofBlocks(Contents contents, Choice choice) {
    double judged = choice.in(contents.getJudgedBytesByBlockSizeList());
    if (!choice.traits().dependsOnContents() || judged == 0) {
      return ALL_LEAVES;
    }
    if (choice.traits() == Scheme.ENTROPY) {
      double random = choice.in(contents.getRandomBytesByBlockSizeList()) / judged;
      return new Blend(random, 0, random);
    }
    double withLeaf = 1 - choice.in(contents.getCompressibleBytesByBlockSizeList()) / judged;
    double barely = choice.in(contents.getBarelyCompressibleBytesByBlockSizeList()) / judged;
    return new Blend(withLeaf, barely, withLeaf);
  }

  /** Leaves out the ends of objects, which are short blocks, unless nothing else was sampled. */
  static Blend ofWholeBlocks(Contents contents, Choice choice) {
    Blend ofAll = ofBlocks(contents, choice);
    double whole = choice.in(contents.getWholeBytesByBlockSizeList());
    if (!choice.traits().dependsOnContents() || whole == 0) {
      return ofAll;
    }
    Leaves leaves =
        choice.traits() == Scheme.ENTROPY
            ? contents.getEntropyLeaves()
            : contents.getCompressLeaves();
    double withLeaf = choice.in(leaves.getBytesByBlockSizeList()) / whole;
    double following = choice.in(leaves.getFollowingBytesByBlockSizeList());
    return new Blend(
        withLeaf,
        Math.min(ofAll.barelyCompressible, 1 - withLeaf),
        following == 0
            ? withLeaf
            : choice.in(leaves.getContinuingBytesByBlockSizeList()) / following);
  }
}
