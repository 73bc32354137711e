package io.sealgate.cli.up;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;

/** How the metadata service is started. */
final class MetadataService implements Service {
  static final String NAME = "metadata";

  /**
   * The service works once for each batch, not for each byte, so its optimising compiler would cost
   * the gateway beside it more processor time than it saved.
   */
  private static final List<String> JVM_OPTIONS =
      List.of(
          "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmx256m", "-XX:+ExitOnOutOfMemoryError");

  private final DataFolder folder;
  private final UpOptions options;
  private final Ports ports;
  private final Cluster cluster;
  private final Addresses addresses;
  private final JavaProgram program;

  MetadataService(
      DataFolder folder, UpOptions options, Ports ports, Cluster cluster, Addresses addresses) {
    this.folder = folder;
    this.options = options;
    this.ports = ports;
    this.cluster = cluster;
    this.addresses = addresses;
    this.program = program(folder);
  }

  static JavaProgram program(DataFolder folder) {
    return new JavaProgram(folder, NAME);
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String title() {
    return "the metadata service";
  }

  @Override
  public ProcessBuilder prepare() throws IOException {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--spring.datasource.url=" + Cluster.url(ports.postgres()),
                "--spring.datasource.username=" + Cluster.USER,
                "--server.address=" + Ports.LOOPBACK,
                "--server.port=" + ports.admin(),
                "--sealgate.grpc-host=" + Ports.LOOPBACK,
                "--sealgate.grpc-port=" + ports.grpc(),
                "--sealgate.tls-dir=" + folder.tls(NAME),
                "--sealgate.master-key-file=" + folder.masterKey(),
                "--sealgate.key-providers-file="
                    + Objects.requireNonNullElse(options.keyProviders, folder.keyProviders())
                        .toAbsolutePath(),
                "--sealgate.first-key-provider=" + options.firstKeyProvider,
                "--sealgate.grace=" + options.grace,
                "--sealgate.monitor-port=" + ports.metadataMonitor(),
                "--sealgate.log-format=" + options.logFormat,
                "--sealgate.log-requests=" + options.logRequests,
                "--sealgate.ready-file=" + program.readyFile(),
                "--sealgate.exit-with-parent=true"));
    addresses
        .admin()
        .tls()
        .ifPresent(tls -> {
          arguments.add("--sealgate.tls-cert=" + tls.chain());
          arguments.add("--sealgate.tls-key=" + tls.key());
        });
    // Spring reads settings from its working folder and the environment: neither may be a
    // stranger's.
    ProcessBuilder process = program.prepare(JVM_OPTIONS, arguments);
    process.directory(folder.trusted().toFile());
    process.environment().keySet().removeIf(name -> name.matches("(SPRING|SERVER)_.*"));
    process.environment().put("SPRING_DATASOURCE_PASSWORD", cluster.password());
    return process;
  }

  @Override
  public boolean isReady() {
    return Files.exists(program.readyFile());
  }

  /** The ready file's {@code accessKeyId}, {@code secretAccessKey} and {@code token}. */
  Properties administrator() throws IOException {
    Properties ready = new Properties();
    try (Reader file = Files.newBufferedReader(program.readyFile())) {
      ready.load(file);
    }
    return ready;
  }
}
