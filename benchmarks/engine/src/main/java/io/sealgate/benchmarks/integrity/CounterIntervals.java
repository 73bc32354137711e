package io.sealgate.benchmarks.integrity;

import static io.sealgate.benchmarks.report.Figures.bytes;
import static io.sealgate.benchmarks.report.Figures.percent;
import static java.util.Objects.requireNonNull;

import io.sealgate.benchmarks.Experiment;
import io.sealgate.benchmarks.report.LineChart;
import io.sealgate.benchmarks.report.Report;
import io.sealgate.benchmarks.report.Table;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Table 1 and Figure 17: counter intervals against a counter for each block. */
final class CounterIntervals implements Experiment {
  /** The paper gives no widths. An interval is its first block and its counter. */
  private static final int COUNTER_BYTES = Integer.BYTES;

  private static final int INTERVAL_BYTES = Integer.BYTES + COUNTER_BYTES;
  private static final int TRUSTED_BYTES = 200;
  private static final List<Double> OVERWRITES = List.of(0.05, StandInTrace.USUAL_OVERWRITES, 0.5);
  private static final List<Integer> BUDGETS = List.of(8, 24, 48, 96, 200, 400, 1000, 4000);

  /** For each trace: Table 1's two averages, and the share of files that section 7.3 gives. */
  private static final Map<TraceCounts, List<String>> PUBLISHED =
      Map.of(
          TraceCounts.LAIR, List.of("1.79 MB", "5 B", "100%"),
          TraceCounts.DEASNA, List.of("2.7 MB", "9 B", "100%"),
          TraceCounts.HOME02, List.of("8.97 MB", "163 B", "88%"));

  @Override
  public String name() {
    return "counters";
  }

  @Override
  public String page() {
    return IntegrityExperiments.PAGE;
  }

  @Override
  public void run(boolean quick, Report report) throws IOException {
    Table table =
        new Table(
            "Trace",
            "Overwrites",
            "A counter for each block",
            "Intervals",
            "Files within 200 bytes",
            "Intervals, by write counts alone");
    LineChart chart =
        new LineChart(
                "Files whose counter intervals fit, at 20% overwrites",
                "Trusted bytes for each file", "% of files")
            .logX();
    for (TraceCounts counts : TraceCounts.ALL) {
      List<String> theirs = requireNonNull(PUBLISHED.get(counts));
      table.row(
          "*Paper: " + counts.name() + "*", "", theirs.get(0), theirs.get(1), theirs.get(2), "");
      for (double overwrites : OVERWRITES) {
        List<FileCounters> files =
            FileCounters.of(StandInTrace.generate(counts.scaled(quick), overwrites));
        table.row(
            counts.standInLabel(),
            percent(overwrites),
            bytes(COUNTER_BYTES * mean(files, FileCounters::blocks)),
            bytes(INTERVAL_BYTES * mean(files, FileCounters::engineIntervals)),
            percent(shareWithin(files, TRUSTED_BYTES)),
            bytes(INTERVAL_BYTES * mean(files, FileCounters::traceIntervals)));
        if (overwrites == StandInTrace.USUAL_OVERWRITES) {
          BUDGETS.forEach(
              budget -> chart.add(counts.standInLabel(), budget, 100 * shareWithin(files, budget)));
        }
      }
    }
    report.table("counters", table);
    report.chart("trusted-bytes", "Share of files whose counter intervals fit a budget", chart);
  }

  private static double shareWithin(List<FileCounters> files, int budgetBytes) {
    return mean(files, file -> file.engineIntervals() * INTERVAL_BYTES <= budgetBytes ? 1 : 0);
  }

  private static double mean(List<FileCounters> files, ToLongFunction<FileCounters> figure) {
    return files.stream().mapToLong(figure).average().orElseThrow();
  }
}
