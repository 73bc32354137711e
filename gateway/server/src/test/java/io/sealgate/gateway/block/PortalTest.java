package io.sealgate.gateway.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.net.InetAddress;
import java.net.UnknownHostException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PortalTest {
  @ParameterizedTest
  @CsvSource({
    "san.example, san.example:3260",
    "192.0.2.1:65535, 192.0.2.1:65535",
    "[2001:db8::1], [2001:db8::1]:3260",
    "[::1]:1, [::1]:1"
  })
  void thePortDefaultsToTheOneListenedOn(String given, String announced) {
    assertThat(Portal.parse(given).withDefaultPort(3260)).hasToString(announced);
  }

  @ParameterizedTest
  @CsvSource({"0.0.0.0, 127.0.0.1:1", "::, 127.0.0.1:1", "192.0.2.1, 192.0.2.1:1", "::1, [::1]:1"})
  void theHostDefaultsToTheOneListenedOn(String bound, String announced)
      throws UnknownHostException {
    assertThat(Portal.listeningOn(InetAddress.getAllByName(bound)[0]).withDefaultPort(1))
        .hasToString(announced);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", ":1", "a:", "a:0", "a:65536", "::1", "[1:2]", "a b", "a;b", "-a", "a\n"})
  void anythingElseIsRefused(String given) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Portal.parse(given))
        .withMessageContaining("HOST:PORT");
  }
}
