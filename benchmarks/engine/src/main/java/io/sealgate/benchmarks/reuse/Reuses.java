package io.sealgate.benchmarks.reuse;

import io.sealgate.lab.trace.Request;
import io.sealgate.lab.trace.Trace;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The exact reuse in a trace whose every request is one tile. */
final class Reuses {
  private record Tile(int file, long offsetBytes) {}

  private final int[] distances;

  /** After each request, how many tiles have been used and will be used again. */
  private final int[] awaiting;

  private final int tiles;

  Reuses(Trace trace) {
    Map<Tile, Integer> lastUses = new HashMap<>();
    int[] found = new int[trace.size()];
    int count = 0;
    awaiting = new int[trace.size()];
    for (int row = 0; row < trace.size(); row++) {
      Request request = trace.get(row);
      Integer last = lastUses.put(new Tile(request.file(), request.offsetBytes()), row);
      if (last != null) {
        found[count++] = row - last - 1;
        awaiting[last]++;
        awaiting[row]--;
      }
    }
    Arrays.parallelPrefix(awaiting, Integer::sum);
    distances = Arrays.copyOf(found, count);
    tiles = lastUses.size();
  }

  /** The share of reuses whose distance is above one bound, and up to the other. */
  double shareBetween(long above, long upTo) {
    return (double) Arrays.stream(distances).filter(d -> d > above && d <= upTo).count()
        / distances.length;
  }

  int longestDistance() {
    return Arrays.stream(distances).max().orElse(0);
  }

  /** The paper's reuse potential, when a share of the trace has run. */
  double potentialAt(double progress) {
    return (double) awaiting[(int) (progress * (awaiting.length - 1))] / tiles;
  }

  double averagePotential() {
    return Arrays.stream(awaiting).average().orElse(0) / tiles;
  }
}
