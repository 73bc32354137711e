package io.sealgate.cli.up;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.settings.TextFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** PostgreSQL's files in a data folder, and the programs that work on them. */
final class Cluster {
  static final String USER = "sealgate";
  static final String DATABASE = "sealgate";

  private static final Pattern MAJOR_VERSION = Pattern.compile("\\d+");

  private final DataFolder folder;
  private final Path programs;
  private final PostgresAccount account;
  private final List<String> launcher;
  private final Path path;
  private final Path passwordFile;

  private Cluster(
      DataFolder folder, Path programs, PostgresAccount account, List<String> launcher) {
    this.folder = folder;
    this.programs = programs;
    this.account = account;
    this.launcher = launcher;
    this.path = folder.postgres();
    this.passwordFile = folder.postgresPassword();
  }

  static Cluster of(DataFolder folder) throws IOException, InterruptedException {
    String programs = System.getenv("SEALGATE_PG_BIN");
    if (programs == null) {
      throw new CommandFailure("SEALGATE_PG_BIN is not set; run this through the sealgate script.");
    }
    PostgresAccount account = PostgresAccount.choose();
    // The services notice by themselves when up is killed; PostgreSQL has to be told. The kernel
    // tells it when the starting thread ends, so only the main thread may start it.
    List<String> stopWithUs = Launcher.ifUsable("setpriv", "--pdeathsig=INT");
    return new Cluster(
        folder, Path.of(programs), account, Launcher.join(account.launcher(), stopWithUs));
  }

  static String url(int port) {
    return "jdbc:postgresql://%s:%s/%s".formatted(Ports.LOOPBACK, port, DATABASE);
  }

  Path path() {
    return path;
  }

  String password() throws IOException {
    return TextFile.read(passwordFile, passwordFile.toString()).strip();
  }

  /** The server names the folder in its arguments; its children rewrite theirs, but work in it. */
  boolean isUsedBy(ProcessTable.Entry process) {
    return Set.of("postgres", "initdb").contains(process.program())
        && List.of(path, PrivateFiles.draftOf(path)).stream()
            .anyMatch(
                each -> process.worksIn(each) || process.arguments().contains(each.toString()));
  }

  ProcessBuilder command(String program, List<String> arguments) {
    List<String> command = Launcher.join(List.of(programs.resolve(program).toString()), arguments);
    ProcessBuilder process = new ProcessBuilder(Launcher.join(launcher, command));
    process.directory(folder.trusted().toFile());
    process.environment().keySet().removeIf(name -> name.startsWith("PG"));
    return process;
  }

  /** Makes the cluster unless it exists. It gets its name only once it is whole and durable. */
  void ensure() throws IOException, InterruptedException {
    if (Files.exists(path, NOFOLLOW_LINKS)) {
      account.adopt(path);
      checkVersion();
      return;
    }
    // An existing password is kept: its cluster may only have been moved aside.
    if (Files.exists(passwordFile, NOFOLLOW_LINKS)) {
      // To initdb, an editor's byte order mark would be a part of it.
      PrivateFiles.replace(passwordFile, password() + "\n");
    } else {
      byte[] secret = new byte[24];
      new SecureRandom().nextBytes(secret);
      PrivateFiles.replace(passwordFile, HexFormat.of().formatHex(secret) + "\n");
    }

    Path draft = PrivateFiles.draftOf(path);
    PrivateFiles.emptyFolder(draft);
    account.adopt(draft);
    run(
        "",
        "initdb",
        "-D",
        draft.toString(),
        "--username=" + USER,
        "--pwfile=" + passwordFile,
        "--auth=scram-sha-256",
        "--encoding=UTF8",
        "--no-locale",
        "--data-checksums",
        "--no-sync");
    run(
        "CREATE DATABASE " + DATABASE + "\n",
        "postgres",
        "--single",
        "-D",
        draft.toString(),
        "-F",
        "-c",
        "exit_on_error=on",
        "postgres");
    run("", "initdb", "-D", draft.toString(), "--sync-only");
    PrivateFiles.publish(path);
  }

  private void checkVersion() throws IOException, InterruptedException {
    String made = Files.readString(path.resolve("PG_VERSION")).strip();
    Process server = command("postgres", List.of("--version")).start();
    Matcher ours = MAJOR_VERSION.matcher(new String(server.getInputStream().readAllBytes(), UTF_8));
    if (server.waitFor() == 0 && ours.find() && !ours.group().equals(made)) {
      throw new CommandFailure(
          ("the data folder was made by PostgreSQL %s, but %s holds version %s; set SEALGATE_PG_BIN"
                  + " to the right version's bin folder.")
              .formatted(made, programs, ours.group()));
    }
  }

  private void run(String input, String program, String... arguments)
      throws IOException, InterruptedException {
    LogFile log = new LogFile(folder, Postgres.NAME);
    Process process = log.start(command(program, List.of(arguments)));
    try (OutputStream stdin = process.getOutputStream()) {
      stdin.write(input.getBytes(UTF_8));
    }
    int status = process.waitFor();
    if (status != 0) {
      throw new CommandFailure(log.explainExit("PostgreSQL's first set-up", status));
    }
  }
}
