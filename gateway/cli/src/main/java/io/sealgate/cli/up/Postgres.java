package io.sealgate.cli.up;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How the private PostgreSQL server is started and stopped. */
final class Postgres implements Service {
  static final String NAME = "postgres";

  // Given as arguments, so that no edit of postgresql.conf can take them away.
  private static final List<String> SETTINGS =
      List.of(
          "listen_addresses=" + Ports.LOOPBACK,
          "unix_socket_directories=",
          "fsync=on",
          "synchronous_commit=on",
          "full_page_writes=on");
  private static final int STATUS_LINE = 7;

  private final Cluster cluster;
  private final int port;
  private final Path lockFile;

  Postgres(Cluster cluster, int port) {
    this.cluster = cluster;
    this.port = port;
    this.lockFile = cluster.path().resolve("postmaster.pid");
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String title() {
    return "PostgreSQL";
  }

  @Override
  public ProcessBuilder prepare() throws IOException, InterruptedException {
    cluster.ensure();
    // PostgreSQL would take a zombie, or a stranger with the old pid, for a live server. With the
    // folder locked and its processes gone, the file protects nothing.
    Files.deleteIfExists(lockFile);
    List<String> arguments = new ArrayList<>(List.of("-D", cluster.path().toString()));
    arguments.addAll(List.of("-p", Integer.toString(port)));
    SETTINGS.forEach(setting -> arguments.addAll(List.of("-c", setting)));
    return cluster.command("postgres", arguments);
  }

  @Override
  public boolean isReady() {
    try {
      List<String> lines = Files.readAllLines(lockFile);
      return lines.size() > STATUS_LINE && lines.get(STATUS_LINE).strip().equals("ready");
    } catch (IOException notWrittenYet) {
      return false;
    }
  }

  /**
   * Sends SIGINT, which Java cannot: on SIGTERM the server would wait for every client to leave.
   */
  @Override
  public void askToStop(Process process) throws InterruptedException {
    if (!Launcher.succeeds(List.of("sh", "-c", "kill -INT " + process.pid()))) {
      process.destroy();
    }
  }

  /** The server's own children outlive it when it is killed. */
  @Override
  public void sweep() throws IOException, InterruptedException {
    ProcessTable.kill(cluster::isUsedBy);
  }
}
