package io.sealgate.benchmarks.speed;

import com.google.common.base.Splitter;
import io.sealgate.benchmarks.report.BarChart;
import io.sealgate.benchmarks.report.Figures;
import io.sealgate.benchmarks.report.Report;
import io.sealgate.benchmarks.report.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sums up the runs that the script made of Sealgate and of a peer. */
final class PeerRounds {
  /** Marks a target that is for the median time of a request, and not for the rate. */
  private static final String BY_TIME = "ms";

  /**
   * One line of {@code rounds.tsv}. Its kind is ours, theirs, or first for a gateway just started.
   */
  private record Run(
      String label,
      String target,
      String kind,
      double rate,
      double p50Millis,
      double p99Millis,
      double cpuMicros,
      double peakMebibytes) {
    static Run parse(String line) {
      List<String> cells = Splitter.on('\t').splitToList(line);
      double[] figures = cells.stream().skip(3).mapToDouble(Double::parseDouble).toArray();
      return new Run(
          cells.get(0),
          cells.get(1),
          cells.get(2),
          figures[0],
          figures[1],
          figures[2],
          figures[3],
          figures[4]);
    }

    double speed() {
      return target.endsWith(BY_TIME) ? 1 / p50Millis : rate;
    }
  }

  private PeerRounds() {}

  static void report(String group, Path folder, Report report) throws IOException {
    Map<String, List<Run>> workloads =
        Files.readAllLines(folder.resolve("rounds.tsv")).stream()
            .map(Run::parse)
            .collect(Collectors.groupingBy(Run::label, LinkedHashMap::new, Collectors.toList()));
    Table ratios =
        new Table(
            "Workload",
            "Sealgate, a second",
            "Peer",
            "Ratio (least to greatest)",
            "Target",
            "Ratio in the first 5 s");
    Table costs =
        new Table(
            "Sealgate / peer",
            "Median, ms",
            "99th percentile, ms",
            "Processor, µs a request",
            "Resident peak, MiB");
    BarChart chart = new BarChart("Sealgate as a multiple of its peer", "Median ratio");
    workloads.forEach((label, runs) -> {
      List<Run> ours = ofKind("ours", runs);
      List<Run> theirs = ofKind("theirs", runs);
      List<Run> first = ofKind("first", runs);
      Spread ratio =
          Spread.of(
              IntStream.range(0, ours.size())
                  .mapToDouble(i -> ours.get(i).speed() / theirs.get(i).speed()));
      String goal = runs.getFirst().target();
      double target = Double.parseDouble(goal.replace(BY_TIME, ""));
      ratios.row(
          label,
          Figures.rounded(median(ours, Run::rate)),
          Figures.rounded(median(theirs, Run::rate)),
          ratio + (goal.endsWith(BY_TIME) ? ", by median time" : ""),
          Figures.rounded(target) + (ratio.median() >= target ? "" : ", **missed**"),
          first.isEmpty()
              ? ""
              : String.format(
                  Locale.ROOT, "%.2f", median(first, Run::speed) / median(theirs, Run::speed)));
      costs.row(
          label,
          both(ours, theirs, Run::p50Millis),
          both(ours, theirs, Run::p99Millis),
          both(ours, theirs, Run::cpuMicros),
          both(List.of(ours.getLast()), List.of(theirs.getLast()), Run::peakMebibytes));
      chart.add("Measured", label, ratio.median());
      chart.add("Target", label, target);
    });
    report.table(group + "-ratios", ratios);
    if (workloads.size() > 2) {
      report.chart(group + "-chart", "Each workload's ratio, beside its target", chart);
    }
    report.table(group + "-costs", costs);
    report.text(
        group + "-facts",
        Files.readAllLines(folder.resolve("facts.tsv")).stream()
            .map(line -> "- " + line.replace("\t", ": "))
            .collect(Collectors.joining("\n")));
  }

  private static List<Run> ofKind(String kind, List<Run> runs) {
    return runs.stream().filter(run -> run.kind().equals(kind)).toList();
  }

  private static double median(List<Run> runs, ToDoubleFunction<Run> figure) {
    return Spread.of(runs.stream().mapToDouble(figure)).median();
  }

  private static String both(List<Run> ours, List<Run> theirs, ToDoubleFunction<Run> figure) {
    return Figures.rounded(median(ours, figure)) + " / " + Figures.rounded(median(theirs, figure));
  }
}
