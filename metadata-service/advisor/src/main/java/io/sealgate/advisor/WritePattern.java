package io.sealgate.advisor;

import io.sealgate.contract.Requests;
import java.util.ArrayList;
import java.util.List;

/** A block volume's writes, parted into sequential ones, taken to be the largest, and the rest. */
final class WritePattern {
  private static final double RAGGED_SHARE = 0.1;

  private final Requests writes;
  private final List<SizeGroup> sequential = new ArrayList<>();
  private final double scatteredCount;

  WritePattern(Requests writes) {
    this.writes = writes;
    // The first write of a stream follows none.
    double left = writes.getSequential() == 0 ? 0 : writes.getSequential() + 1;
    for (SizeGroup group : SizeGroup.of(writes)) {
      double taken = Math.min(left, group.count());
      sequential.add(new SizeGroup(taken, group.meanBytes()));
      left -= taken;
    }
    scatteredCount = Math.max(0, writes.getCount() - sequentialCount());
  }

  double sequentialCount() {
    return sequential.stream().mapToDouble(SizeGroup::count).sum();
  }

  double sequentialBytes() {
    return sequential.stream().mapToDouble(SizeGroup::bytes).sum();
  }

  double scatteredCount() {
    return scatteredCount;
  }

  /** The blocks that they seal, each as often as it is sealed. */
  double sequentialBlocks(Choice choice) {
    return choice.in(writes.getBlocksByBlockSizeList()) - scatteredBlocks(choice);
  }

  double scatteredBlocks(Choice choice) {
    if (scatteredCount == 0) {
      return 0;
    }
    double ofSequential =
        sequential.stream()
            .mapToDouble(
                group -> group.count() * Math.max(1, group.meanBytes() / choice.blockSizeBytes()))
            .sum();
    return Math.max(scatteredCount, choice.in(writes.getBlocksByBlockSizeList()) - ofSequential);
  }

  /**
   * The distance between the places at which a scattered write can start. One that fills the
   * largest blocks that fit in it is taken to be aligned to its own size, as a database's pages
   * are.
   */
  double grainBytes() {
    Choice fitting = Choice.ALL.getFirst();
    for (int size : Choice.BLOCK_SIZES) {
      fitting = size <= scatteredMeanBytes() ? new Choice(fitting.scheme(), size) : fitting;
    }
    double partial = fitting.in(writes.getPartialBlocksByBlockSizeList());
    double smallest = Choice.BLOCK_SIZES.getFirst();
    return partial < RAGGED_SHARE * scatteredCount
        ? Math.max(smallest, scatteredMeanBytes())
        : smallest;
  }

  /** How many stretches of this length a scattered write touches. */
  double stretchesTouched(double stretchBytes) {
    return 1
        + Math.max(0, scatteredMeanBytes() - Math.min(grainBytes(), stretchBytes)) / stretchBytes;
  }

  private double scatteredMeanBytes() {
    return Math.max(0, writes.getBytes() - sequentialBytes()) / Math.max(1, scatteredCount);
  }
}
