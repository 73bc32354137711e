package io.sealgate.metadata.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.util.FileSystemUtils;

/** A PostgreSQL server on loopback, in a temporary folder. */
public final class PrivatePostgres implements AutoCloseable {
  public static final String USER = "sealgate";
  public static final String PASSWORD = "only-for-tests";

  private final Path folder = Files.createTempDirectory("sealgate-postgres");
  private final int port = freePort();
  private int databases;

  public PrivatePostgres() throws IOException {
    Path password = Files.writeString(folder.resolve("password"), PASSWORD);
    run(
        "initdb",
        "-D",
        cluster().toString(),
        "-U",
        USER,
        "-A",
        "scram-sha-256",
        "-N",
        "-E",
        "UTF8",
        "--no-locale",
        "--pwfile=" + password);
    // The service must turn synchronous_commit on for itself.
    Files.writeString(
        cluster().resolve("postgresql.auto.conf"),
        """
        port = %d
        listen_addresses = '127.0.0.1'
        unix_socket_directories = ''
        fsync = off
        synchronous_commit = off
        """
            .formatted(port));
    start();
  }

  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  public void start() throws IOException {
    run("pg_ctl", "start", "-D", cluster().toString(), "-l", folder.resolve("log").toString());
  }

  /** Ends every session at once, with no checkpoint. */
  public void crash() throws IOException {
    run("pg_ctl", "stop", "-D", cluster().toString(), "-m", "immediate");
  }

  public synchronized String newDatabase() {
    String name = "test" + ++databases;
    JdbcClient.create(dataSource("postgres")).sql("CREATE DATABASE " + name).update();
    return name;
  }

  public String url(String database) {
    return "jdbc:postgresql://127.0.0.1:" + port + "/" + database;
  }

  public DataSource dataSource(String database) {
    return new DriverManagerDataSource(url(database), USER, PASSWORD);
  }

  public String dump(String database) throws IOException {
    return run("pg_dump", "-h", "127.0.0.1", "-p", Integer.toString(port), "-U", USER, database)
        // Recent versions guard each dump with a random word.
        .replaceAll("(?m)^\\\\(un)?restrict .*$", "");
  }

  public String log() throws IOException {
    return Files.readString(folder.resolve("log"));
  }

  @Override
  public void close() throws IOException {
    if (Files.exists(cluster().resolve("postmaster.pid"))) {
      crash();
    }
    FileSystemUtils.deleteRecursively(folder);
  }

  private Path cluster() {
    return folder.resolve("cluster");
  }

  private String run(String program, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    if (System.getProperty("user.name").equals("root")) {
      // PostgreSQL refuses to run as root.
      command.addAll(List.of("unshare", "--user", "--map-user=65534", "--map-group=65534"));
    }
    command.add(programFolder().resolve(program).toString());
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().put("PGPASSWORD", PASSWORD);
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(program + " failed: " + output);
    }
    return output;
  }

  private static Path programFolder() throws IOException {
    return Stream.concat(
            Stream.ofNullable(System.getenv("SEALGATE_PG_BIN")),
            Arrays.stream(System.getenv("PATH").split(":")))
        .map(Path::of)
        .filter(candidate -> Files.isExecutable(candidate.resolve("initdb")))
        .findFirst()
        .orElseThrow(
            () -> new IOException("No initdb: set SEALGATE_PG_BIN to PostgreSQL's bin folder"));
  }
}
