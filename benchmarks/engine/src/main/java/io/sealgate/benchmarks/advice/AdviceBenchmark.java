package io.sealgate.benchmarks.advice;

import io.sealgate.advisor.Advice;
import io.sealgate.advisor.Advisor;
import io.sealgate.advisor.Choice;
import io.sealgate.advisor.Goal;
import io.sealgate.advisor.Situation;
import io.sealgate.benchmarks.Machine;
import io.sealgate.benchmarks.report.Report;
import io.sealgate.benchmarks.report.Table;
import io.sealgate.engine.blob.BlobStore;
import io.sealgate.workload.costs.CostTimer;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The program behind {@code benchmarks/advice}. */
@Command(name = "benchmarks/advice")
public final class AdviceBenchmark implements Callable<Integer> {
  private static final int ROUNDS = 11;
  private static final int RIVALS = 3;
  private static final Duration TIMING_LIMIT = Duration.ofSeconds(30);

  @Spec private CommandSpec spec;

  @Option(names = "--tuning", description = "Run the tuning set instead, and only print.")
  private boolean tuning;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new AdviceBenchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    PrintWriter progress = spec.commandLine().getErr();
    progress.println("Warming up...");
    Advisor advisor = warmUp();
    List<Load> loads = tuning ? Loads.tuning() : Loads.heldOut();
    Table table = new Table(Score.HEADINGS);
    int passed = 0;
    for (Load load : loads) {
      progress.println(load.name() + "...");
      Score score = score(load, advisor);
      table.row(score.cells());
      passed += score.passes() ? 1 : 0;
    }
    Report report = new Report();
    report.table("advice", table);
    report.text(
        "verdict",
        "%d of %d workloads pass, on %s.".formatted(passed, loads.size(), Machine.describe()));
    spec.commandLine().getOut().println(report.markdown());
    if (!tuning) {
      report.publish(Path.of(System.getProperty("sealgate.root", "."), "docs", "advice.md"));
    }
    return passed == loads.size() ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
  }

  /** Has the engine's code compiled for every choice, and then times its steps. */
  static Advisor warmUp() throws IOException {
    CostTimer timer = new CostTimer(BlobStore.USUAL_BLOB_BYTES);
    timer.measure(TIMING_LIMIT);
    for (Load load : Loads.warmUp()) {
      Measured.of(new Runner(load), Set.of(), 2);
    }
    return new Advisor(timer.measure(TIMING_LIMIT));
  }

  /** The advice is given before any other choice has been run. */
  private static Score score(Load load, Advisor advisor) throws IOException {
    Runner runner = new Runner(load);
    Situation situation = runner.meter();
    Advice speed = advisor.advise(situation, Goal.SPEED);
    Advice space = advisor.advise(situation, Goal.SPACE);
    Set<Choice> closely = new HashSet<>(List.of(speed.choice(), space.choice()));
    // One slow run must not put a close rival out of the race.
    speed.predictions().stream().limit(RIVALS).forEach(each -> closely.add(each.choice()));
    return new Score(load, speed, space, Measured.of(runner, closely, ROUNDS));
  }
}
