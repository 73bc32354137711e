package io.sealgate.benchmarks.speed;

import io.sealgate.backends.Backends;
import io.sealgate.benchmarks.Machine;
import io.sealgate.benchmarks.report.Report;
import io.sealgate.benchmarks.report.Svg;
import io.sealgate.engine.blob.BlobStore;
import io.sealgate.engine.cipher.Gcm;
import io.sealgate.lab.trace.TraceReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The program behind {@code benchmarks/speed}: it reports one group, and measures it if that needs
 * no server.
 */
@Command(name = "benchmarks/speed")
public final class Speed implements Callable<Integer> {
  @Option(names = "--publish")
  private boolean publish;

  @Parameters(index = "0")
  private String group = "";

  @Parameters(
      index = "1",
      description = "What the script has measured or recorded, and room for data.")
  private Path folder = Path.of("");

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Speed()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    Report report = measure(group, folder, Scale.WHOLE);
    System.out.println(report.markdown());
    if (publish) {
      Svg.checkFonts();
      report.publish(Path.of(System.getProperty("sealgate.root", "."), "docs", "performance.md"));
    }
    return CommandLine.ExitCode.OK;
  }

  static Report measure(String group, Path folder, Scale scale) throws IOException {
    Report report = new Report();
    report.text("machine", "The figures are from " + Machine.describe() + ".");
    switch (group) {
      case "engine" -> {
        try (BlobStore store = backendIn(folder)) {
          report.table("schemes", SchemeSpeeds.measure(scale));
          report.table("integrity", IntegrityCost.measure(store, scale));
        }
      }
      case "papers" -> {
        try (BlobStore store = backendIn(folder);
            InputStream csv = Files.newInputStream(folder.resolve("postmark.csv"))) {
          PostMarkReplay.report(TraceReader.read(csv), store, folder, scale, report);
          report.table("file", FileOverhead.measure(store, folder, scale));
        }
      }
      default -> PeerRounds.report(group, folder, report);
    }
    return report;
  }

  private static BlobStore backendIn(Path folder) {
    Gcm.warmUp();
    return Backends.open(folder.resolve("backend").toUri().toASCIIString(), Map.of());
  }
}
