package io.sealgate.benchmarks.reuse;

import io.sealgate.benchmarks.Experiment;
import io.sealgate.benchmarks.report.Report;
import io.sealgate.lab.replay.WarmUp;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** AED, NED, the oracle and both presets, on generated traces. */
public final class ReuseExperiment implements Experiment {
  private static final String TIME = "Multiple of the base";
  private static final String SHARE = "% of the data";

  @Override
  public String name() {
    return "reuse";
  }

  @Override
  public String page() {
    return "reuse.md";
  }

  @Override
  public void run(boolean quick, Report report) throws IOException {
    if (!quick) {
      WarmUp.run(Trial.BENCH, Trial.settings());
    }
    List<Trial> trials = new ArrayList<>();
    for (Kernel kernel : Kernel.values()) {
      trials.add(Trial.run(kernel, quick));
    }
    addTables(new ReuseTables(trials), report);
    addCharts(new ReuseCharts(trials), report);
  }

  private static void addTables(ReuseTables tables, Report report) {
    report.table("reuse-traces", tables.traces());
    report.table("reuse-extremes", tables.extremes());
    report.table("reuse-means", tables.means());
    report.table("reuse-oracle", tables.oracle());
    report.table("reuse-presets", tables.presets());
    report.table("reuse-groups", tables.groups());
    report.table("reuse-write-back", tables.writeBack());
  }

  private static void addCharts(ReuseCharts charts, Report report) {
    report.chart(
        "reuse-distances",
        "Reuse distances and reuse potential",
        charts.distances(),
        charts.potential());
    report.chart(
        "reuse-thresholds",
        "The oracle's I/O time and vulnerability, by threshold",
        charts.byThreshold("I/O time", TIME, (trial, at) -> trial.relativeTime(Trial.oracle(at))),
        charts.byThreshold(
            "AVF", SHARE, (trial, at) -> 100 * trial.under(Trial.oracle(at)).all().average()));
    report.chart(
        "reuse-combined",
        "The combined metric, by threshold",
        charts.byThreshold(
            "Combined metric", "Performance ratio / security ratio", Trial::combinedMetric));
    report.chart(
        "reuse-policies",
        "I/O time and vulnerability, by policy",
        charts.byPolicy("I/O time", TIME, Trial::relativeTime),
        charts.byPolicy(
            "AVF", SHARE, (trial, setting) -> 100 * trial.under(setting).all().average()));
  }
}
