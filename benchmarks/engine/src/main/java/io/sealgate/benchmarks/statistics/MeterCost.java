package io.sealgate.benchmarks.statistics;

import io.sealgate.benchmarks.CpuTime;
import io.sealgate.benchmarks.Machine;
import io.sealgate.benchmarks.report.Figures;
import io.sealgate.benchmarks.report.Report;
import io.sealgate.benchmarks.report.Table;
import io.sealgate.engine.index.PageMeter;
import io.sealgate.lab.rig.LocalEngine;
import io.sealgate.workload.contents.ContentSampler;
import io.sealgate.workload.meter.ReuseSampler;
import io.sealgate.workload.meter.WorkloadMeter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.LongAdder;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * The program behind {@code benchmarks/statistics}. It times the meter and the engine apart, on the
 * same requests, because a difference of 1% between two runs of the engine is lost in their noise.
 */
@Command(name = "benchmarks/statistics")
public final class MeterCost implements Callable<Integer> {
  private static final int ROUNDS = 5;
  private static final int WARM_UP_ROUNDS = 2;
  private static final long YOUNG_BYTES = 2L << 30;

  /** A gateway drains every two seconds: far less often than this. */
  private static final int REQUESTS_PER_DRAIN = 1000;

  private record EngineCost(double nanos, double pages) {}

  @Spec private CommandSpec spec;

  @Option(names = "--quick", description = "A small run that only prints.")
  private boolean quick;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new MeterCost()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    Table table = new Table("Request", "Engine, µs", "Meter, µs", "Share", "In the first 2 GiB");
    // A settled sampler judges too little for the compiler to notice it.
    Load large = new Load(/* objects= */ true, /* write= */ true, 1 << 20);
    for (int i = 0; i < WARM_UP_ROUNDS; i++) {
      timeMeter(large, new WorkloadMeter(large.blockSize().bytes()), 1);
    }
    for (boolean objects : List.of(true, false)) {
      for (int requestBytes : List.of(4 << 10, 1 << 20)) {
        for (boolean write : List.of(false, true)) {
          addRow(table, new Load(objects, write, requestBytes));
        }
      }
    }
    Report report = new Report();
    report.table("cost", table);
    report.text("machine", "The figures are from " + Machine.describe() + ".");
    spec.commandLine().getOut().println(report.markdown());
    if (!quick) {
      report.publish(Path.of(System.getProperty("sealgate.root", "."), "docs", "statistics.md"));
    }
    return CommandLine.ExitCode.OK;
  }

  private void addRow(Table table, Load load) throws IOException {
    EngineCost engine = timeEngine(load);
    WorkloadMeter settled =
        new WorkloadMeter(ReuseSampler.bounded(load.blockSize().bytes()), ContentSampler.settled());
    double settledNanos = median(() -> timeMeter(load, settled, engine.pages()));
    double youngNanos =
        timeMeter(load, new WorkloadMeter(load.blockSize().bytes()), engine.pages());
    table.row(
        load.name(),
        Figures.rounded(engine.nanos() / 1e3),
        Figures.rounded(settledNanos / 1e3),
        Figures.percent(settledNanos / engine.nanos()),
        Figures.percent(youngNanos / engine.nanos()));
  }

  private EngineCost timeEngine(Load load) throws IOException {
    int requests = (load.requestBytes() == 4 << 10 ? 10_000 : 200) / (quick ? 4 : 1);
    LongAdder pages = new LongAdder();
    try (LocalEngine engine = LocalEngine.inMemory()) {
      Load.Target target = load.prepare(engine, (traffic, storedBytes) -> pages.increment());
      pages.reset();
      double nanos =
          median(() -> {
            long all =
                CpuTime.nanosOf(() -> {
                  for (int i = 0; i < requests; i++) {
                    target.serve(load.next());
                  }
                });
            return (double) all / requests;
          });
      return new EngineCost(nanos, pages.doubleValue() / (WARM_UP_ROUNDS + ROUNDS) / requests);
    }
  }

  private static double timeMeter(Load load, WorkloadMeter meter, double pagesPerRequest)
      throws IOException {
    long requests = YOUNG_BYTES / load.requestBytes();
    long nanos =
        CpuTime.nanosOf(() -> {
          long pages = 0;
          for (long i = 1; i <= requests; i++) {
            load.meter(meter, load.next());
            for (; pages < i * pagesPerRequest; pages++) {
              meter.count(PageMeter.Traffic.FROM_MEMORY, 0);
            }
            if (i % REQUESTS_PER_DRAIN == 0) {
              meter.drain();
            }
          }
        });
    return (double) nanos / requests;
  }

  private interface Round {
    double nanos() throws IOException;
  }

  private static double median(Round round) throws IOException {
    double[] nanos = new double[WARM_UP_ROUNDS + ROUNDS];
    for (int i = 0; i < nanos.length; i++) {
      nanos[i] = round.nanos();
    }
    Arrays.sort(nanos, WARM_UP_ROUNDS, nanos.length);
    return nanos[WARM_UP_ROUNDS + ROUNDS / 2];
  }
}
