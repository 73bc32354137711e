package io.sealgate.benchmarks.speed;

import java.util.Locale;
import java.util.stream.DoubleStream;

/** The median of some rounds, with the least and the greatest. */
record Spread(double least, double median, double greatest) {
  static Spread of(DoubleStream rounds) {
    double[] sorted = rounds.sorted().toArray();
    int last = sorted.length - 1;
    return new Spread(sorted[0], (sorted[last / 2] + sorted[(last + 1) / 2]) / 2, sorted[last]);
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%.2f (%.2f to %.2f)", median, least, greatest);
  }
}
