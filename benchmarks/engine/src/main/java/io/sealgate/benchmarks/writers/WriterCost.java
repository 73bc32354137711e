package io.sealgate.benchmarks.writers;

import static java.util.Objects.requireNonNull;

import com.google.common.io.CountingOutputStream;
import io.sealgate.backends.Backends;
import io.sealgate.benchmarks.report.Figures;
import io.sealgate.benchmarks.report.Report;
import io.sealgate.benchmarks.report.Table;
import io.sealgate.direct.DirectClient;
import io.sealgate.direct.Pins;
import io.sealgate.direct.Service;
import io.sealgate.sharing.pgp.PrivateKeyFile;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * The program behind {@code benchmarks/writers}, which has made a volume named after each mode, and
 * has set the direct client's variables. The contenders take turns, so that noise meets them all.
 */
@Command(name = "benchmarks/writers")
public final class WriterCost implements Callable<Integer> {
  private static final List<String> MODES = List.of("hmac", "signed-lazy", "signed");
  private static final int WARM_UP_ROUNDS = 2;
  private static final int ROUNDS = 5;

  /** For the collector to free what the last turn left. */
  private static final Duration REST = Duration.ofMillis(1500);

  @Spec private CommandSpec spec;

  @Option(names = "--passphrase", required = true)
  private String passphrase = "";

  private int nextNumber;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new WriterCost()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    String backend = variable("SEALGATE_BACKEND");
    List<Shelf> shelves = new ArrayList<>();
    try (Service service =
            new Service(
                URI.create(variable("SEALGATE_URL")),
                variable("SEALGATE_TOKEN"),
                Optional.empty());
        DirectClient client =
            new DirectClient(
                service,
                PrivateKeyFile.parse(Files.readAllBytes(Path.of(variable("SEALGATE_KEY"))))
                    .unlock(passphrase.toCharArray()),
                new Pins(Path.of(variable("SEALGATE_PINS")), Pins.Vouched.NOBODY, notice -> {}),
                () -> backend,
                System.getenv())) {
      shelves.add(new RawShelf(Backends.open(backend, System.getenv())));
      for (String mode : MODES) {
        shelves.add(new DirectShelf(client, mode));
      }
      Table table = new Table("Files a second", "Raw", MODES.get(0), MODES.get(1), MODES.get(2));
      addRows(table, shelves, 4 << 10, 150);
      addRows(table, shelves, 64 << 20, 4);
      shelves.forEach(Shelf::close);
      Report report = new Report();
      report.table("direct client", table);
      spec.commandLine().getOut().println(report.markdown());
    }
    return CommandLine.ExitCode.OK;
  }

  private void addRows(Table table, List<Shelf> shelves, int fileBytes, int files)
      throws IOException, InterruptedException {
    byte[] content = new byte[fileBytes];
    new Random(1).nextBytes(content);
    double[][] writes = new double[shelves.size()][WARM_UP_ROUNDS + ROUNDS];
    double[][] reads = new double[shelves.size()][WARM_UP_ROUNDS + ROUNDS];
    for (int round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
      for (int i = 0; i < shelves.size(); i++) {
        Shelf shelf = shelves.get(i);
        writes[i][round] = rate(files, number -> shelf.put(number, content));
        CountingOutputStream sink = new CountingOutputStream(OutputStream.nullOutputStream());
        reads[i][round] = rate(files, number -> shelf.get(number, fileBytes, sink));
        if (sink.getCount() != (long) files * fileBytes) {
          throw new IOException("less was read than had been written");
        }
        rate(files, number -> shelf.delete(number, fileBytes));
        nextNumber += files;
        Thread.sleep(REST);
      }
    }
    table.row(row("Write " + Figures.bytes(fileBytes), writes));
    table.row(row("Read " + Figures.bytes(fileBytes), reads));
  }

  private interface Step {
    void take(int number) throws IOException;
  }

  private double rate(int files, Step step) throws IOException {
    long startNanos = System.nanoTime();
    for (int i = 0; i < files; i++) {
      step.take(nextNumber + i);
    }
    return files * 1e9 / (System.nanoTime() - startNanos);
  }

  private static List<String> row(String name, double[][] rates) {
    double raw = median(rates[0]);
    List<String> cells = new ArrayList<>(List.of(name, Figures.rounded(raw)));
    for (int i = 1; i < rates.length; i++) {
      double rate = median(rates[i]);
      cells.add("%s (%s%%)".formatted(Figures.rounded(rate), Math.round(100 * rate / raw)));
    }
    return cells;
  }

  private static double median(double[] rounds) {
    return Arrays.stream(rounds).skip(WARM_UP_ROUNDS).sorted().toArray()[ROUNDS / 2];
  }

  private static String variable(String name) {
    return requireNonNull(System.getenv(name), name);
  }
}
