package io.sealgate.cli.up;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.settings.ByteSize;
import io.sealgate.settings.HostAndPort;
import io.sealgate.settings.PortNumber;
import io.sealgate.settings.SettingSources;
import io.sealgate.settings.TimeSpan;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of {@code up}. */
final class UpOptions {
  enum LogFormat {
    TEXT,
    JSON
  }

  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(names = "--data", paramLabel = "DIR", description = "The data folder (default: ./data).")
  Path data = Path.of("data");

  @Option(
      names = "--backend",
      paramLabel = "URL",
      description = {
        "Where sealed data goes (default: DIR/backend):",
        "file:///path, device:///path or s3://bucket/prefix?endpoint=URL.",
        "Repeat it for a mirror."
      })
  List<String> backends = new ArrayList<>();

  @Option(
      names = "--s3-port",
      paramLabel = "PORT",
      converter = PortNumber.class,
      description = "The S3 port (default: 9000).")
  int s3Port = 9000;

  @Option(
      names = "--console-port",
      paramLabel = "PORT",
      converter = PortNumber.class,
      description = "The admin API's port, on 127.0.0.1 (default: 9001).")
  int consolePort = 9001;

  @Option(
      names = "--iscsi-port",
      paramLabel = "PORT",
      converter = PortNumber.class,
      description = "The iSCSI port (default: 3260).")
  int iscsiPort = 3260;

  @Option(
      names = "--s3-host",
      paramLabel = "ADDRESS",
      defaultValue = Ports.LOOPBACK,
      description = "The address that serves S3 (default: ${DEFAULT-VALUE}).")
  InetAddress s3Host = InetAddress.getLoopbackAddress();

  @Option(
      names = "--iscsi-host",
      paramLabel = "ADDRESS",
      defaultValue = Ports.LOOPBACK,
      description = "The address that serves iSCSI (default: ${DEFAULT-VALUE}).")
  InetAddress iscsiHost = InetAddress.getLoopbackAddress();

  @Option(
      names = "--iscsi-announce",
      paramLabel = "HOST[:PORT]",
      converter = HostAndPort.Check.class,
      description = "Where hosts are told to log in (default: where iSCSI is served).")
  @Nullable String iscsiAnnounce;

  @Option(
      names = "--s3-domain",
      paramLabel = "NAME",
      description = "Serve buckets as BUCKET.NAME too. May be repeated.")
  List<String> s3Domains = new ArrayList<>();

  @Option(
      names = "--tls-cert",
      paramLabel = "FILE",
      description = "Serve HTTPS with this PEM certificate chain.")
  @Nullable Path tlsCert;

  @Option(names = "--tls-key", paramLabel = "FILE", description = "The certificate's PEM key.")
  @Nullable Path tlsKey;

  @Option(
      names = "--key-providers",
      paramLabel = "FILE",
      description =
          "Names the places that may keep the master key (default: DIR/trusted/key-providers.conf).")
  @Nullable Path keyProviders;

  @Option(
      names = "--first-key-provider",
      paramLabel = "NAME",
      description =
          "Where a new deployment's master key is made (default: file, DIR/trusted/master.key).")
  String firstKeyProvider = "file";

  @Option(
      names = "--grace",
      paramLabel = "DURATION",
      converter = TimeSpan.class,
      description = "How long deleted data stays on the backend (default: 15m).")
  Duration grace = Duration.ofMinutes(15);

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      converter = ByteSize.class,
      description = "The gateway's budget for transfers, buffers and caches (default: 1GiB).")
  @Nullable Long memoryBytes;

  @Option(
      names = "--plaintext-memory",
      paramLabel = "SIZE",
      converter = ByteSize.class,
      description = "The most plaintext that all volumes together keep (default: 64MiB).")
  long plaintextMemoryBytes = 64L << 20;

  @Option(
      names = "--gateway-monitor-port",
      paramLabel = "PORT",
      converter = PortNumber.class,
      description = "The gateway's metrics and probes, on 127.0.0.1 (default: a free port).")
  int gatewayMonitorPort;

  @Option(
      names = "--metadata-monitor-port",
      paramLabel = "PORT",
      converter = PortNumber.class,
      description = "The same for the metadata service.")
  int metadataMonitorPort;

  @Option(
      names = "--log-format",
      paramLabel = "text|json",
      description = "Of both services' logs (default: text).")
  LogFormat logFormat = LogFormat.TEXT;

  @Option(names = "--log-requests", description = "Log a line for each S3 and admin API request.")
  boolean logRequests;

  /** Refuses what cannot work, before the data folder is touched. */
  void check() {
    if (data.toString().isEmpty()) {
      throw refusal("--data is empty.");
    }
    if ((tlsCert == null) != (tlsKey == null)) {
      throw refusal("--tls-cert and --tls-key go together.");
    }
    if (plaintextMemoryBytes > 1L << 40) {
      throw refusal("--plaintext-memory can be at most 1TiB.");
    }
    if (memoryBytes != null && memoryBytes > 1L << 41) {
      throw refusal("--memory can be at most 2TiB.");
    }
    if (memoryBytes != null && memoryBytes - plaintextMemoryBytes < 160 << 20) {
      throw refusal("--memory must be at least 160MiB more than --plaintext-memory.");
    }
    checkPortsDiffer();
    if (keyProviders != null && !Files.isRegularFile(keyProviders)) {
      throw new CommandFailure("the key providers file " + keyProviders + " is missing.");
    }
    for (String backend : backends) {
      if (Stream.of("file:", "s3:", "device:").noneMatch(backend::startsWith)) {
        throw refusal(
            "--backend must be a URL such as file:///path or s3://bucket/prefix?endpoint=URL.");
      }
    }
  }

  private void checkPortsDiffer() {
    Map<Integer, String> taken = new HashMap<>();
    for (Map.Entry<String, Integer> option :
        List.of(
            Map.entry("--s3-port", s3Port),
            Map.entry("--iscsi-port", iscsiPort),
            Map.entry("--console-port", consolePort),
            Map.entry("--gateway-monitor-port", gatewayMonitorPort),
            Map.entry("--metadata-monitor-port", metadataMonitorPort))) {
      String earlier = taken.put(option.getValue(), option.getKey());
      if (earlier != null && option.getValue() != 0) {
        throw refusal(
            "%s and %s are both port %s.".formatted(earlier, option.getKey(), option.getValue()));
      }
    }
  }

  Optional<PublicCertificate> certificate() {
    return tlsCert == null || tlsKey == null
        ? Optional.empty()
        : Optional.of(PublicCertificate.read(tlsCert, tlsKey));
  }

  private ParameterException refusal(String sentence) {
    return new ParameterException(spec.commandLine(), SettingSources.withOrigins(spec, sentence));
  }
}
