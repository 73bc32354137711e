package io.sealgate.benchmarks.integrity;

import static io.sealgate.benchmarks.report.Figures.bytes;
import static io.sealgate.benchmarks.report.Figures.rounded;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.errorprone.annotations.Immutable;
import io.sealgate.benchmarks.integrity.Replay.Outcome;
import java.util.Collections;
import java.util.List;

/**
 * The paper's three measures of a replay, with what its section 7.2 says of each. Its figures are
 * turned into multiples of AES-Merkle's. Where it gives only a bound, so do they.
 */
enum ReplayMetric {
  TIME(
      "Time",
      // The text has AES-Compression 13.14% under CMC-Entropy, 9.98% over it, and "very close".
      List.of(pair("0.709", "0.616"), pair("0.537", "0.59"), pair("0.466", "near 0.47")),
      Collections.nCopies(3, pair("0.91 to 1.09", "0.87 to 1.13")),
      List.of(pair("≤ 1.41", "≤ 1.38"), pair("≤ 1.34", "≤ 1.7"), pair("≤ 1.3", "≤ 1.5"))),
  BANDWIDTH(
      "Bandwidth",
      List.of(pair("0.0357", "0.07"), pair("0.00419", "0.045"), pair("0.388", "0.408")),
      Collections.nCopies(3, both("0.75 to 1.25")),
      List.of(both("≤ 1.36"), both("≤ 1.62"), both("≤ 1.68"))),
  STORAGE(
      "Storage",
      List.of(both("0.0226"), both("0.00273"), both("0.0267")),
      Collections.nCopies(3, both("0.6")),
      Collections.nCopies(3, both("1.16 to 1.19")));

  /** For CMC-Entropy and for AES-Compression. */
  @Immutable
  record Pair(String entropy, String compression) {}

  private final String title;
  private final ImmutableMap<Double, ImmutableList<Pair>> byRandomShare;

  ReplayMetric(String title, List<Pair> low, List<Pair> half, List<Pair> high) {
    this.title = title;
    this.byRandomShare =
        ImmutableMap.of(
            0.0, ImmutableList.copyOf(low),
            0.5, ImmutableList.copyOf(half),
            1.0, ImmutableList.copyOf(high));
  }

  String title() {
    return title;
  }

  Pair published(double randomShare, TraceCounts trace) {
    return requireNonNull(byRandomShare.get(randomShare)).get(TraceCounts.ALL.indexOf(trace));
  }

  double of(Outcome outcome) {
    return switch (this) {
      case TIME -> outcome.cpuNanos();
      case BANDWIDTH -> outcome.bandwidth();
      case STORAGE -> outcome.storedBytes();
    };
  }

  String format(Outcome outcome) {
    return this == TIME ? rounded(of(outcome) / 1e6) + " ms" : bytes(of(outcome));
  }

  private static Pair pair(String entropy, String compression) {
    return new Pair(entropy, compression);
  }

  private static Pair both(String figure) {
    return new Pair(figure, figure);
  }
}
