package io.sealgate.benchmarks.speed;

import io.sealgate.benchmarks.CpuTime;
import io.sealgate.benchmarks.report.Figures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Two ways of doing the same work, timed in turns. */
record Duel(List<Double> ourSeconds, List<Double> theirSeconds) {
  /** Returns the seconds that count, so that it can leave out its own preparations. */
  interface Side {
    double run() throws IOException;
  }

  /** One round comes first that is not counted. */
  static Duel of(int rounds, Side ours, Side theirs) throws IOException {
    ours.run();
    theirs.run();
    Duel duel = new Duel(new ArrayList<>(), new ArrayList<>());
    for (int round = 0; round < rounds; round++) {
      duel.ourSeconds.add(ours.run());
      duel.theirSeconds.add(theirs.run());
    }
    return duel;
  }

  static double secondsOf(CpuTime.Work work) throws IOException {
    long startNanos = System.nanoTime();
    work.run();
    return (System.nanoTime() - startNanos) / 1e9;
  }

  /** Our rate as a multiple of theirs. */
  Spread ratio() {
    return Spread.of(
        IntStream.range(0, ourSeconds.size())
            .mapToDouble(i -> theirSeconds.get(i) / ourSeconds.get(i)));
  }

  double ours() {
    return Spread.of(ourSeconds.stream().mapToDouble(each -> each)).median();
  }

  double theirs() {
    return Spread.of(theirSeconds.stream().mapToDouble(each -> each)).median();
  }

  static String megabytesASecond(long bytes, double seconds) {
    return Figures.rounded(bytes / seconds / 1e6);
  }
}
