package io.sealgate.benchmarks.reuse;

import static io.sealgate.benchmarks.report.Figures.count;
import static io.sealgate.benchmarks.report.Figures.rounded;
import static io.sealgate.benchmarks.reuse.Trial.AED;
import static io.sealgate.benchmarks.reuse.Trial.NED;

import io.sealgate.benchmarks.report.Figures;
import io.sealgate.benchmarks.report.Table;
import io.sealgate.engine.plaintext.Grouping;
import io.sealgate.lab.replay.Keeping;
import io.sealgate.lab.replay.Outcome;
import io.sealgate.lab.replay.Outcome.Vulnerability;
import io.sealgate.lab.replay.Setting;
import io.sealgate.lab.trace.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** The page's tables. */
record ReuseTables(List<Trial> trials) {
  private static final String TRACE = "Stand-in";
  private static final double NANOS_PER_MICRO = 1e3;

  Table traces() {
    Table table =
        new Table(
            TRACE,
            "For the paper's",
            "Requests",
            "Writes",
            "Data",
            "Longest reuse distance",
            "Average reuse potential");
    for (Trial trial : trials) {
      Reuses reuses = new Reuses(trial.trace());
      table.row(
          trial.label(),
          paper(trial).programs(),
          count(trial.trace().size()),
          count(trial.trace().count(Operation.WRITE)),
          Figures.bytes((double) trial.touchedBytes()),
          count(reuses.longestDistance()),
          percent(reuses.averagePotential()));
    }
    return table;
  }

  Table extremes() {
    List<String> headings = new ArrayList<>(List.of(""));
    trials.forEach(trial -> headings.add(trial.label() + " (" + paper(trial).programs() + ")"));
    Table table = new Table(headings);
    row(
        table,
        "Base, µs a request",
        trial -> rounded(trial.comparison().baseNanos() / NANOS_PER_MICRO / trial.trace().size()));
    row(table, "AED, relative I/O time", trial -> rounded(trial.relativeTime(AED)));
    row(table, "NED, relative I/O time", trial -> rounded(trial.relativeTime(NED)));
    row(table, "NED saves", trial -> percent(trial.saving(NED)));
    row(table, "NED saves, with write-back", trial -> percent(trial.saving(Trial.writeBack(NED))));
    row(table, "*Paper: NED saves, with Triple DES*", trial -> paper(trial).nedSaving());
    row(table, "NED, AVF / MVF of all blocks", trial -> shares(trial.under(NED).all()));
    row(table, "NED, AVF / MVF of written blocks", trial -> shares(trial.under(NED).written()));
    row(table, "*Paper: NED, AVF / MVF*", trial -> paper(trial).nedVulnerability());
    row(
        table,
        "Oracle saves, mean over thresholds",
        trial ->
            percent(
                Trial.THRESHOLDS.stream()
                    .map(Trial::oracle)
                    .mapToDouble(trial::saving)
                    .average()
                    .orElseThrow()));
    row(table, "*Paper: oracle saves, with AES*", trial -> paper(trial).oracleSaving());
    return table;
  }

  Table means() {
    Table table = new Table("Mean over the programs", "Paper", "Sealgate");
    table.row(
        "AED, relative I/O time",
        "2 with AES, 5.4 with Triple DES",
        rounded(mean(trial -> trial.relativeTime(AED))));
    table.row(
        "NED, relative I/O time",
        "1.2 with AES, 2.3 with Triple DES",
        rounded(mean(trial -> trial.relativeTime(NED))));
    table.row(
        "NED, AVF of written blocks",
        "about 30%",
        percent(mean(trial -> trial.under(NED).written().average())));
    table.row(
        "NED, MVF of written blocks",
        "about 40%",
        percent(mean(trial -> trial.under(NED).written().maximum())));
    return table;
  }

  Table oracle() {
    Table table =
        new Table(
            TRACE,
            "Threshold",
            "Saves",
            "Hits",
            "AVF / MVF",
            "Written AVF / MVF",
            "Performance ratio",
            "Security ratio",
            "Combined");
    for (Trial trial : trials) {
      for (long threshold : Trial.THRESHOLDS) {
        Outcome outcome = trial.under(Trial.oracle(threshold));
        table.row(
            trial.label(),
            count(threshold),
            percent(trial.saving(outcome.setting())),
            percent(outcome.hitRate()),
            shares(outcome.all()),
            shares(outcome.written()),
            rounded(trial.performanceRatio(threshold)),
            rounded(trial.securityRatio(threshold)),
            rounded(trial.combinedMetric(threshold)));
      }
    }
    return table;
  }

  Table presets() {
    List<Setting> settings = new ArrayList<>();
    for (Keeping preset : Trial.PRESETS) {
      Setting shown = Trial.preset(preset);
      settings.addAll(List.of(Trial.oracle(shown.thresholdRequests()), shown, Trial.hidden(shown)));
    }
    return outcomes(settings);
  }

  Table writeBack() {
    return outcomes(Trial.withWriteBack().stream().map(Trial::writeBack).toList());
  }

  Table groups() {
    Table table =
        new Table(
            TRACE, "Policy", "Group III, unsplit", "Groups I / II / III", "Paper: I / II / III");
    for (Trial trial : trials) {
      for (Keeping preset : Trial.PRESETS) {
        Grouping groups = trial.under(Trial.preset(preset)).grouping();
        double uses = (double) (groups.never() + groups.always() + groups.doubtful());
        table.row(
            trial.label(),
            label(Trial.preset(preset)),
            percent(groups.doubtfulUnsplit() / uses),
            String.join(
                " / ",
                percent(groups.never() / uses),
                percent(groups.always() / uses),
                percent(groups.doubtful() / uses)),
            paper(trial).groups(preset));
      }
    }
    return table;
  }

  static String label(Setting setting) {
    return switch (setting.keeping()) {
      case ALWAYS_SEAL -> "AED";
      case KEEP -> "NED";
      case SECURITY, PERFORMANCE, ORACLE ->
          setting.keeping().name().toLowerCase(Locale.ROOT)
              + " at "
              + count(setting.thresholdRequests())
              + (setting.showsStreams() ? "" : ", streams hidden");
    };
  }

  private Table outcomes(List<Setting> settings) {
    Table table =
        new Table(
            TRACE,
            "Policy",
            "Relative I/O time",
            "Saves",
            "AVF / MVF",
            "Written AVF / MVF",
            "Hits");
    for (Trial trial : trials) {
      for (Setting setting : settings) {
        Outcome outcome = trial.under(setting);
        table.row(
            trial.label(),
            label(setting),
            rounded(trial.relativeTime(setting)),
            percent(trial.saving(setting)),
            shares(outcome.all()),
            shares(outcome.written()),
            percent(outcome.hitRate()));
      }
    }
    return table;
  }

  private void row(Table table, String label, Function<Trial, String> cell) {
    List<String> cells = new ArrayList<>(List.of(label));
    trials.forEach(trial -> cells.add(cell.apply(trial)));
    table.row(cells);
  }

  private double mean(ToDoubleFunction<Trial> figure) {
    return trials.stream().mapToDouble(figure).average().orElseThrow();
  }

  private static Published paper(Trial trial) {
    return Published.of(trial.kernel());
  }

  private static String shares(Vulnerability share) {
    return percent(share.average()) + " / " + percent(share.maximum());
  }

  /** One decimal place throughout, so that a column can be read down. */
  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }
}
