package io.sealgate.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.sealgate.cli.terminal.CommandFailure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Settings and replies that the real service never gives. */
class AdminClientTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          200 | <html>           | answered with something other than JSON
          403 | <Error/>         | answered with status 403; does SEALGATE_URL name
          302 | moved            | answered with status 302
          401 | {}               | does not accept SEALGATE_TOKEN
          409 | {"detail":"No."} | No.
          """)
  void everyBadReplyBecomesASentence(int status, String body, String sentence) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/api/v1/volumes",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
          }
        });
    server.start();
    try {
      String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/";
      AdminClient client = new AdminClient(endpoint(url, "token"));
      assertThatThrownBy(() -> client.get("/volumes"))
          .isInstanceOf(CommandFailure.class)
          .hasMessageContaining(sentence);
    } finally {
      server.stop(0);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'', secret, SEALGATE_URL is not set",
    "127.0.0.1:9001, secret, SEALGATE_URL is not an address",
    "http://me:secret@127.0.0.1, secret, SEALGATE_URL is not an address",
    "http://127.0.0.1:99999, secret, SEALGATE_URL is not an address",
    "http://127.0.0.1, '', SEALGATE_TOKEN is not set",
    "http://127.0.0.1, 'secret\r\nX: y', SEALGATE_TOKEN holds characters"
  })
  void badSettingsAreNamedButNotEchoed(String url, String token, String sentence) {
    assertThatThrownBy(() -> endpoint(url, token))
        .isInstanceOf(CommandFailure.class)
        .hasMessageContaining(sentence)
        .hasMessageNotContaining("secret");
  }

  @Test
  void aNameStaysOneSegmentOfTheUrl() {
    assertThat(new Name("a b?force=true#é").escaped()).isEqualTo("a%20b%3Fforce%3Dtrue%23%C3%A9");
  }

  private static Endpoint endpoint(String url, String token) {
    return Endpoint.from(Map.of("SEALGATE_URL", url, "SEALGATE_TOKEN", token));
  }
}
