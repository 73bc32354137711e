package io.sealgate.cli.up;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** How the gateway is started. */
final class Gateway implements Service {
  static final String NAME = "gateway";

  /** The gateway's JVM defaults. SEALGATE_GATEWAY_OPTS comes after them, and so wins. */
  private static final List<String> JVM_DEFAULTS =
      List.of(
          "-XX:+UseG1GC",
          // A heap that shrinks to fit its few live objects is marked over and over.
          "-XX:MaxHeapFreeRatio=85",

          // Less inlining: on few cores, compiling Netty and gRPC otherwise takes minutes of load.
          "-XX:FreqInlineSize=60",
          "-XX:InlineSmallCode=500",
          "-XX:MaxInlineLevel=6",
          "-XX:+ExitOnOutOfMemoryError");

  /** The gateway's default budget, less kept plaintext. */
  private static final long SHARED_BYTES = 960L << 20;

  private final DataFolder folder;
  private final UpOptions options;
  private final Ports ports;
  private final Optional<PublicCertificate> certificate;
  private final JavaProgram program;

  Gateway(
      DataFolder folder, UpOptions options, Ports ports, Optional<PublicCertificate> certificate) {
    this.folder = folder;
    this.options = options;
    this.ports = ports;
    this.certificate = certificate;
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
    return "the gateway";
  }

  @Override
  public ProcessBuilder prepare() throws IOException {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--metadata=" + Ports.LOOPBACK + ":" + ports.grpc(),
                "--metadata-tls-dir=" + folder.tls(NAME),
                "--index=" + folder.index(),
                "--s3-host=" + options.s3Host.getHostAddress(),
                "--s3-port=" + ports.s3(),
                "--s3-announce=" + Addresses.s3(options.s3Host, ports.s3(), certificate).url(),
                "--iscsi-host=" + options.iscsiHost.getHostAddress(),
                "--iscsi-port=" + ports.iscsi(),
                "--plaintext-memory-bytes=" + options.plaintextMemoryBytes,
                "--monitor-port=" + ports.gatewayMonitor(),
                "--log-format=" + options.logFormat,
                "--ready-file=" + program.readyFile(),
                "--exit-with-parent"));
    backendUrls().forEach(url -> arguments.add("--backend=" + url));
    options.s3Domains.forEach(domain -> arguments.add("--s3-domain=" + domain));
    if (options.memoryBytes != null) {
      arguments.add("--memory=" + options.memoryBytes);
    }
    if (options.logRequests) {
      arguments.add("--log-requests");
    }
    if (options.iscsiAnnounce != null) {
      arguments.add("--iscsi-announce=" + options.iscsiAnnounce);
    }
    certificate.ifPresent(
        tls -> arguments.addAll(List.of("--tls-cert=" + tls.chain(), "--tls-key=" + tls.key())));
    String extraOptions = System.getenv().getOrDefault("SEALGATE_GATEWAY_OPTS", "");
    List<String> defaults = new ArrayList<>(JVM_DEFAULTS);
    defaults.addAll(memoryLimits());
    return program.prepare(JvmOptions.combine(defaults, extraOptions), arguments);
  }

  /** Three fifths of the budget are on the heap, and it may fill three quarters of either limit. */
  private List<String> memoryLimits() {
    long sharedBytes =
        options.memoryBytes == null
            ? SHARED_BYTES
            : options.memoryBytes - options.plaintextMemoryBytes;
    return List.of(
        "-Xmx" + Math.ceilDiv(4 * sharedBytes, 5 << 20) + "m",
        "-XX:MaxDirectMemorySize="
            + (Math.ceilDiv(8 * sharedBytes, 15) + options.plaintextMemoryBytes));
  }

  @Override
  public boolean isReady() {
    return Files.exists(program.readyFile());
  }

  private List<String> backendUrls() throws IOException {
    if (!options.backends.isEmpty()) {
      return options.backends;
    }
    Files.createDirectories(folder.backend());
    return List.of(folder.backend().toUri().toASCIIString().replaceFirst("/$", ""));
  }
}
