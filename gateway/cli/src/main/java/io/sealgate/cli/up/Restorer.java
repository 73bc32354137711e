package io.sealgate.cli.up;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.cli.terminal.Terminal;
import io.sealgate.recovery.Remains;
import io.sealgate.recovery.Verifier;
import io.sealgate.sharing.checkpoint.CheckpointHead;
import io.sealgate.sharing.checkpoint.RecoveryOrder;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Has the metadata service's own code fill a database, which is a private one unless one is given.
 */
final class Restorer {
  private static final String PROGRAM = "io.sealgate.metadata.recovery.Recover";
  private static final Duration START_LIMIT = Duration.ofMinutes(10);

  /** The JVM's own warnings would go to standard output, which carries the files. */
  private static final List<String> JVM_OPTIONS =
      List.of("-XX:+UseSerialGC", "-Xmx256m", "-Xlog:disable", "-Xlog:all=warning:stderr");

  private record Database(String url, String user, String password) {}

  /** What to do once the database answers. */
  private interface Work {
    Optional<Verifier.Report> on(Database database) throws IOException, InterruptedException;
  }

  private final RecoverOptions options;
  private final RecoveryFolder folder;
  private final Terminal terminal;

  Restorer(RecoverOptions options, RecoveryFolder folder, Terminal terminal) {
    this.options = options;
    this.folder = folder;
    this.terminal = terminal;
  }

  /** Returns what a rehearsal found. */
  Optional<Verifier.Report> restore(
      Remains remains, List<CheckpointHead> all, CheckpointHead head, @Nullable String escrowedKey)
      throws IOException, InterruptedException {
    Work work =
        database -> {
          RecoveryOrder order =
              new RecoveryOrder(
                  head,
                  folder.pieces().toString(),
                  all.getFirst().incarnation(),
                  all.stream().mapToLong(CheckpointHead::number).max().orElseThrow(),
                  remains.urls(),
                  database.url(),
                  database.user(),
                  database.password(),
                  requireNonNullElse(options.masterKey, folder.draft().masterKey())
                      .toAbsolutePath()
                      .toString(),
                  options.keyProviders == null
                      ? null
                      : options.keyProviders.toAbsolutePath().toString(),
                  escrowedKey,
                  options.verify);
          return carryOut(order, remains, all);
        };
    return options.databaseUrl == null
        ? inPrivateDatabase(work)
        : work.on(
            new Database(
                options.databaseUrl,
                options.databaseUser,
                System.getenv().getOrDefault("SPRING_DATASOURCE_PASSWORD", "")));
  }

  private Optional<Verifier.Report> inPrivateDatabase(Work work)
      throws IOException, InterruptedException {
    Cluster cluster = Cluster.of(folder.draft());
    try (Ports ports = Ports.reserveForPostgres()) {
      Child postgres =
          new Child(new Postgres(cluster, ports.postgres()), List.of(), folder.draft(), terminal);
      try {
        postgres.start();
        for (Deadline deadline = Deadline.after(START_LIMIT);
            !postgres.isServing();
            Thread.sleep(Deadline.POLL_INTERVAL)) {
          postgres.checkFirstStart(deadline);
        }
        return work.on(
            new Database(Cluster.url(ports.postgres()), Cluster.USER, cluster.password()));
      } finally {
        postgres.stop();
      }
    }
  }

  private Optional<Verifier.Report> carryOut(
      RecoveryOrder order, Remains remains, List<CheckpointHead> all)
      throws IOException, InterruptedException {
    Path log = folder.draft().logs().resolve("recover.log");
    Process program =
        MetadataService.program(folder.draft())
            .prepareClass(JVM_OPTIONS, PROGRAM)
            .redirectError(log.toFile())
            .start();
    try {
      try (OutputStream input = program.getOutputStream()) {
        input.write(order.encode());
      }
      Verifier.Report report =
          new Verifier(remains)
              .verifyAll(
                  new BufferedInputStream(program.getInputStream()),
                  name -> terminal.notice("Reading the volume " + name + "."));
      int status = program.waitFor();
      List<String> lines = new String(Files.readAllBytes(log), UTF_8).lines().toList();
      if (status != 0) {
        throw new CommandFailure(causeIn(lines, status) + RecoveryReport.otherKeys(order, all));
      }
      lines.stream().filter(line -> line.startsWith("warning: ")).forEach(terminal::notice);
      return options.verify ? Optional.of(report) : Optional.empty();
    } finally {
      program.destroyForcibly().waitFor();
    }
  }

  private static String causeIn(List<String> log, int status) {
    return log.reversed().stream()
        .filter(line -> line.startsWith("error: ") || line.startsWith("Exception in thread"))
        .findFirst()
        .map(line -> line.replaceFirst("^error: ", ""))
        .orElse("the program that loads the checkpoint ended with status " + status + ".");
  }
}
