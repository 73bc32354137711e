package io.sealgate.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine.ParameterException;

class GatewayOptionsTest {
  private static final String REQUIRED =
      "metadata: 127.0.0.1:1\nmetadata-tls-dir: tls\nbackend: file:///b\nindex: index\n";

  @TempDir Path folder;

  @Test
  void aFileCanGiveEvenTheRequiredOptions() throws IOException {
    GatewayOptions options =
        read("plaintext-memory: 1 mib\ndrain-delay: 1m\ns3-domain: [a.test, b.test]");

    assertThat(options.index).isEqualTo(folder.resolve("index"));
    assertThat(options.plaintextMemoryBytes).isEqualTo(1 << 20);
    assertThat(options.operation.drainDelay).hasMinutes(1);
    assertThat(options.s3Domains).containsExactly("a.test", "b.test");
  }

  @Test
  void flagsThatNameTheirUnitTakeBareNumbers() throws IOException {
    GatewayOptions options =
        read("drain-timeout: 1s", "--drain-timeout-seconds=120", "--plaintext-memory-bytes=0");

    assertThat(options.operation.drainTimeout).hasMinutes(2);
    assertThat(options.plaintextMemoryBytes).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "tls-key: key.pem, go together",
    "s3-port: 65536, not a port",
    "s3-announce: host, must be http",
    "iscsi-shared-portal: a b, not HOST",
    "drain-delay: 2h, longer than an hour",
    "memory: 100MiB, at least 160 MiB",
    "memory: 1PiB, can be at most",
    "plaintext-memory: 1PiB, four times the heap"
  })
  void whatCannotWorkIsRefusedWithItsLine(String line, String cause) {
    assertThatThrownBy(() -> read(line))
        .isInstanceOf(ParameterException.class)
        .hasMessageContainingAll("gateway.yaml, line 5: ", cause);
  }

  private GatewayOptions read(String more, String... flags) throws IOException {
    Path file = Files.writeString(folder.resolve("gateway.yaml"), REQUIRED + more);
    GatewayOptions options = new GatewayOptions();
    options.read(Map.of("SEALGATE_GATEWAY_CONFIG", file.toString()), flags);
    return options;
  }
}
