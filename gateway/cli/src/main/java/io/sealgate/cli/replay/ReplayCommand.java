package io.sealgate.cli.replay;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.cli.terminal.Terminal;
import io.sealgate.lab.replay.Replay;
import io.sealgate.lab.replay.Replay.Bench;
import io.sealgate.lab.replay.Setting;
import io.sealgate.lab.replay.WarmUp;
import io.sealgate.lab.trace.Trace;
import io.sealgate.lab.trace.TraceException;
import io.sealgate.lab.trace.TraceReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sealgate trace replay}. */
@Command(
    name = "replay",
    description = {
      "Replay a CSV trace on the engine, in this process: it needs no running service.",
      "Give options several values, with commas between, to compare them side by side."
    })
public final class ReplayCommand implements Runnable {
  private static final Path STANDARD_INPUT = Path.of("-");

  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "FILE",
      description = "CSV with the columns operation, offset and length; - for standard input.")
  Path file = STANDARD_INPUT;

  @Mixin ReplayOptions options = new ReplayOptions();

  @Override
  public void run() {
    List<Setting> settings = options.settings();
    List<Bench> benches = options.benches();
    try {
      ReplayReport report = replay(read(), benches, settings);
      Terminal.of(spec).result(report.json(), report::lines);
    } catch (TraceException | IOException e) {
      throw new CommandFailure("cannot replay " + file, e);
    }
  }

  private Trace read() throws IOException {
    try (InputStream csv = file.equals(STANDARD_INPUT) ? System.in : Files.newInputStream(file)) {
      return TraceReader.read(csv);
    }
  }

  private ReplayReport replay(Trace trace, List<Bench> benches, List<Setting> settings)
      throws IOException {
    // All are planned first, so that a trace which is past a limit is refused before any work.
    List<Replay> replays = benches.stream().map(bench -> new Replay(trace, bench)).toList();
    if (!options.skipsWarmUp) {
      Terminal.of(spec).notice("Warming up, then replaying...");
      WarmUp.run(benches.getFirst(), settings);
    }
    ReplayReport report = new ReplayReport(trace);
    for (int i = 0; i < replays.size(); i++) {
      Replay replay = replays.get(i);
      report.add(
          benches.get(i).blockBytes(),
          replay.touchedBytes(),
          replay.compare(settings, options.runs));
    }
    return report;
  }
}
