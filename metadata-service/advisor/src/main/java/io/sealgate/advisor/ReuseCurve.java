package io.sealgate.advisor;

import io.sealgate.contract.Reuse;
import io.sealgate.contract.Workload;
import java.util.ArrayList;
import java.util.List;

/** Turns a histogram of reuse distances into the trade-off between time and exposure. */
final class ReuseCurve {
  /** Keeps the security ratio finite for a volume that is reused as a whole. */
  private static final double LEAST_SEALED_SHARE = 0.01;

  /** A read of a kept block still has to find its version in the tree, and copy it. */
  private static final double COPIES_PER_HIT = 2;

  private static final double ENTRIES_PER_HIT = 10;

  private record Step(long threshold, double nanos, double exposed, double exposedAtWorst) {}

  private ReuseCurve() {}

  /** Starts with keeping nothing, and ends where every reuse that was seen is in time. */
  static List<ReusePoint> of(Situation situation, Model.Outcome sealed, Prices prices) {
    List<Step> steps = steps(situation, sealed, prices);
    double sealedAtHighest = sealedShare(steps.getLast());
    return steps.stream()
        .map(step -> {
          double performance = steps.getFirst().nanos / step.nanos;
          double security = sealedShare(step) / sealedAtHighest;
          return new ReusePoint(
              step.threshold,
              step.nanos / 1e9,
              step.exposed,
              step.exposedAtWorst,
              performance,
              security,
              performance / security);
        })
        .toList();
  }

  private static List<Step> steps(Situation situation, Model.Outcome sealed, Prices prices) {
    Workload workload = situation.workload();
    Reuse reuse = workload.getReuse();
    double blockBytes = situation.present().blockSizeBytes();
    double readBlocks = situation.present().in(workload.getReads().getBlocksByBlockSizeList());
    double writtenBlocks = situation.present().in(workload.getWrites().getBlocksByBlockSizeList());
    // Short blocks weigh less than a block.
    double usedPerBlock =
        Math.min(blockBytes, reuse.getUsedBytes() / Math.max(1, readBlocks + writtenBlocks));
    double hitNanos =
        prices.copy(COPIES_PER_HIT * usedPerBlock) * readBlocks
            + prices.bookkeeping(ENTRIES_PER_HIT) * workload.getReads().getCount();
    double savedByAllHits = Math.max(0, sealed.readNanos() - hitNanos);
    double requests = workload.getReads().getCount() + workload.getWrites().getCount();
    double volumeBytes = Math.max(situation.holdings().logicalBytes(), 1);
    double byteRequests = Math.max(1, requests) * volumeBytes;
    double allNanos = Math.max(1, sealed.readNanos() + sealed.writeNanos());

    List<Step> steps = new ArrayList<>(List.of(new Step(0, allNanos, 0, 0)));
    double reread = 0;
    double reused = 0;
    double waiting = 0;
    for (int power = 0; power < reuse.getWaitingByteRequestsCount(); power++) {
      long threshold = 1L << power;
      reread += entry(reuse.getRereadBytesList(), power);
      reused += entry(reuse.getRereadBytesList(), power);
      reused += entry(reuse.getRewrittenBytesList(), power);
      waiting += reuse.getWaitingByteRequests(power);
      double hitShare = Math.min(1, reread / Math.max(1, readBlocks * usedPerBlock));
      double inVain = Math.max(0, reuse.getUsedBytes() - reused) * threshold;
      steps.add(
          new Step(
              threshold,
              Math.max(1, allNanos - hitShare * savedByAllHits),
              Math.min(1, waiting / byteRequests),
              Math.min(1, (waiting + inVain) / byteRequests)));
    }
    return steps;
  }

  private static double entry(List<Long> list, int index) {
    return index < list.size() ? list.get(index) : 0;
  }

  private static double sealedShare(Step step) {
    return Math.max(LEAST_SEALED_SHARE, 1 - step.exposed);
  }
}
