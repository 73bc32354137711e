package io.sealgate.benchmarks.integrity;

import static io.sealgate.benchmarks.report.Figures.count;
import static io.sealgate.benchmarks.report.Figures.percent;
import static io.sealgate.benchmarks.report.Figures.rounded;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.summarizingInt;

import io.sealgate.benchmarks.Experiment;
import io.sealgate.benchmarks.integrity.Replay.Outcome;
import io.sealgate.benchmarks.integrity.StandInTrace.Request;
import io.sealgate.benchmarks.report.BarChart;
import io.sealgate.benchmarks.report.Chart;
import io.sealgate.benchmarks.report.Report;
import io.sealgate.benchmarks.report.Table;
import io.sealgate.engine.cipher.Gcm;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.lab.rig.SeededContent;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;

/** Section 7.2: traces replayed with none, half and all of their blocks random. */
final class Replays implements Experiment {
  private static final int ROUNDS = 3;
  private static final int POOL_BYTES = 16 << 20;
  private static final int QUICK_POOL_BYTES = 1 << 20;
  private static final List<Double> RANDOM_SHARES = List.of(0.0, 0.5, 1.0);

  private record Case(TraceCounts trace, double randomShare, Scheme scheme) {
    Case under(Scheme other) {
      return new Case(trace, randomShare, other);
    }
  }

  @Override
  public String name() {
    return "replays";
  }

  @Override
  public String page() {
    return IntegrityExperiments.PAGE;
  }

  @Override
  public void run(boolean quick, Report report) throws IOException {
    Map<Case, Outcome> fastest = measure(quick);
    Function<Case, Outcome> outcome = each -> requireNonNull(fastest.get(each));
    report.table("stand-ins", describe(quick, outcome));
    for (ReplayMetric metric : ReplayMetric.values()) {
      report.table("replay-" + metric.title().toLowerCase(Locale.ROOT), table(metric, outcome));
    }
    report.chart(
        "replays",
        "Time, integrity bandwidth and integrity storage on the LAIR stand-in",
        Stream.of(ReplayMetric.values())
            .map(metric -> chart(metric, outcome))
            .toArray(Chart[]::new));
  }

  private static Map<Case, Outcome> measure(boolean quick) throws IOException {
    if (!quick) {
      Gcm.warmUp();
    }
    Map<Case, Outcome> fastest = new HashMap<>();
    for (int round = 0; round < (quick ? 1 : ROUNDS); round++) {
      for (double share : RANDOM_SHARES) {
        byte[] pool =
            SeededContent.mixed(1, share, Replay.BLOCK_BYTES)
                .bytes(quick ? QUICK_POOL_BYTES : POOL_BYTES);
        for (TraceCounts counts : TraceCounts.ALL) {
          StandInTrace trace = trace(counts, quick);
          for (Scheme scheme : Scheme.values()) {
            fastest.merge(
                new Case(counts, share, scheme),
                new Replay(trace, pool).run(scheme),
                BinaryOperator.minBy(Comparator.comparingLong(Outcome::cpuNanos)));
          }
        }
      }
    }
    return fastest;
  }

  private static StandInTrace trace(TraceCounts counts, boolean quick) {
    return StandInTrace.generate(counts.scaled(quick), StandInTrace.USUAL_OVERWRITES);
  }

  private static Table describe(boolean quick, Function<Case, Outcome> outcome) {
    Table table =
        new Table(
            "Trace",
            "Files",
            "Blocks written",
            "Blocks read",
            "Write requests",
            "Blocks at the end",
            "Counter intervals");
    for (TraceCounts counts : TraceCounts.ALL) {
      StandInTrace trace = trace(counts, quick);
      Map<Boolean, IntSummaryStatistics> byWrite =
          trace.requests().stream()
              .collect(partitioningBy(Request::write, summarizingInt(Request::blocks)));
      IntSummaryStatistics writes = requireNonNull(byWrite.get(true));
      table.row(
          counts.standInLabel(),
          count(trace.fileBlocks().size()),
          count(writes.getSum()),
          count(requireNonNull(byWrite.get(false)).getSum()),
          count(writes.getCount()),
          count(trace.fileBlocks().stream().mapToLong(Integer::longValue).sum()),
          count(outcome.apply(new Case(counts, 0, Scheme.MERKLE)).intervals()));
    }
    return table;
  }

  private static Table table(ReplayMetric metric, Function<Case, Outcome> outcome) {
    Table table =
        new Table(
            metric.title(),
            "Random",
            "`merkle`",
            "`merkle-xts`",
            "`entropy`",
            "*CMC-Entropy*",
            "`compress`",
            "*AES-Compression*");
    for (double share : RANDOM_SHARES) {
      for (TraceCounts trace : TraceCounts.ALL) {
        Case merkle = new Case(trace, share, Scheme.MERKLE);
        Function<Scheme, String> ours =
            scheme -> rounded(timesMerkle(metric, merkle.under(scheme), outcome));
        ReplayMetric.Pair theirs = metric.published(share, trace);
        table.row(
            trace.standInLabel(),
            percent(share),
            metric.format(outcome.apply(merkle)),
            ours.apply(Scheme.MERKLE_XTS),
            ours.apply(Scheme.ENTROPY),
            "*" + theirs.entropy() + "*",
            ours.apply(Scheme.COMPRESS),
            "*" + theirs.compression() + "*");
      }
    }
    return table;
  }

  private static Chart chart(ReplayMetric metric, Function<Case, Outcome> outcome) {
    BarChart chart = new BarChart(metric.title() + ", LAIR stand-in", "Where merkle takes 1");
    for (Scheme scheme : Published.SCHEMES) {
      for (double share : RANDOM_SHARES) {
        double times = timesMerkle(metric, new Case(TraceCounts.LAIR, share, scheme), outcome);
        chart.add(scheme.label(), percent(share) + " random", times);
      }
    }
    return chart;
  }

  private static double timesMerkle(
      ReplayMetric metric, Case each, Function<Case, Outcome> outcome) {
    return metric.of(outcome.apply(each)) / metric.of(outcome.apply(each.under(Scheme.MERKLE)));
  }
}
