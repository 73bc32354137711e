package io.sealgate.benchmarks.reuse;

import io.sealgate.benchmarks.report.BarChart;
import io.sealgate.benchmarks.report.Chart;
import io.sealgate.benchmarks.report.Figures;
import io.sealgate.benchmarks.report.LineChart;
import io.sealgate.lab.replay.Keeping;
import io.sealgate.lab.replay.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleBiFunction;

/** The page's charts. */
record ReuseCharts(List<Trial> trials) {
  private static final List<Long> DISTANCE_BOUNDS =
      List.of(0L, 16L, 128L, 512L, 2048L, 4096L, 8192L);
  private static final int POTENTIAL_STEPS = 25;

  Chart distances() {
    BarChart chart = new BarChart("Reuse distances (stand-ins)", "% of reuses");
    for (Trial trial : trials) {
      Reuses reuses = new Reuses(trial.trace());
      long above = -1;
      for (long upTo : DISTANCE_BOUNDS) {
        String range = upTo == 0 ? "0" : "to " + Figures.count(upTo);
        chart.add(trial.label(), range, 100 * reuses.shareBetween(above, upTo));
        above = upTo;
      }
    }
    return chart;
  }

  Chart potential() {
    LineChart chart =
        new LineChart("Reuse potential (stand-ins)", "% of the trace", "% of the data");
    for (Trial trial : trials) {
      Reuses reuses = new Reuses(trial.trace());
      for (int step = 0; step <= POTENTIAL_STEPS; step++) {
        double progress = (double) step / POTENTIAL_STEPS;
        chart.add(trial.label(), 100 * progress, 100 * reuses.potentialAt(progress));
      }
    }
    return chart;
  }

  Chart byThreshold(String title, String unit, ToDoubleBiFunction<Trial, Long> figure) {
    LineChart chart = new LineChart(title + " (stand-ins)", "Threshold, in requests", unit).logX();
    for (Trial trial : trials) {
      for (long threshold : Trial.THRESHOLDS) {
        chart.add(trial.label(), (double) threshold, figure.applyAsDouble(trial, threshold));
      }
    }
    return chart;
  }

  Chart byPolicy(String title, String unit, ToDoubleBiFunction<Trial, Setting> figure) {
    List<Setting> settings = new ArrayList<>(List.of(Trial.AED));
    for (Keeping preset : Trial.PRESETS) {
      settings.addAll(
          List.of(Trial.oracle(preset.defaultThresholdRequests()), Trial.preset(preset)));
    }
    settings.add(Trial.NED);
    BarChart chart = new BarChart(title + " (stand-ins)", unit);
    for (Trial trial : trials) {
      for (Setting setting : settings) {
        chart.add(ReuseTables.label(setting), trial.label(), figure.applyAsDouble(trial, setting));
      }
    }
    return chart;
  }
}
