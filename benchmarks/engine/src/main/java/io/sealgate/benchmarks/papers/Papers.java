package io.sealgate.benchmarks.papers;

import io.sealgate.benchmarks.Experiment;
import io.sealgate.benchmarks.Machine;
import io.sealgate.benchmarks.report.Report;
import io.sealgate.benchmarks.report.Svg;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The program behind {@code benchmarks/papers}. */
@Command(name = "benchmarks/papers")
public final class Papers implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(names = "--quick", description = "A small run that only prints.")
  private boolean quick;

  @Parameters(paramLabel = "EXPERIMENT", description = "By default, all.")
  private List<String> names = List.of();

  private final List<Experiment> experiments;
  private final Path pages;

  Papers(List<Experiment> experiments, Path pages) {
    this.experiments = experiments;
    this.pages = pages;
  }

  public static void main(String[] arguments) {
    Path pages = Path.of(System.getProperty("sealgate.root", "."), "docs", "experiments");
    System.exit(new Papers(Experiments.all(), pages).commandLine().execute(arguments));
  }

  CommandLine commandLine() {
    return new CommandLine(this)
        .setExecutionExceptionHandler((failure, command, parsed) -> {
          if (!(failure instanceof IOException)) {
            throw failure;
          }
          command.getErr().println("error: " + failure.getMessage());
          return CommandLine.ExitCode.SOFTWARE;
        });
  }

  @Override
  public Integer call() throws IOException {
    List<Experiment> chosen =
        names.isEmpty() ? experiments : names.stream().map(this::named).toList();
    if (!quick) {
      Svg.checkFonts();
    }
    for (Experiment experiment : chosen) {
      run(experiment);
    }
    if (!quick && names.isEmpty()) {
      Report machine = new Report();
      machine.text("machine", "The figures are from " + Machine.describe() + ".");
      machine.publish(pages.resolve("README.md"));
    }
    return CommandLine.ExitCode.OK;
  }

  private void run(Experiment experiment) throws IOException {
    PrintWriter progress = spec.commandLine().getErr();
    progress.println("Running " + experiment.name() + "...");
    long started = System.nanoTime();
    Report report = new Report();
    experiment.run(quick, report);
    spec.commandLine().getOut().println(report.markdown());
    if (!quick) {
      report.publish(pages.resolve(experiment.page()));
    }
    long seconds = Duration.ofNanos(System.nanoTime() - started).toSeconds();
    progress.println("Ran " + experiment.name() + " in " + seconds + " s.");
  }

  private Experiment named(String name) {
    List<String> known = experiments.stream().map(Experiment::name).toList();
    if (!known.contains(name)) {
      throw new ParameterException(
          spec.commandLine(),
          "There is no experiment named " + name + "; there are: " + String.join(", ", known));
    }
    return experiments.get(known.indexOf(name));
  }
}
