package io.sealgate.metadata.keyproviders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.sealgate.metadata.keys.Secret;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Replies that a real Vault cannot be made to give. The integration tests use a real one. */
class VaultRepliesTest {
  private static final String TOKEN = "hvs.s3cret";

  private final AtomicInteger requests = new AtomicInteger();

  @TempDir Path folder;
  private HttpServer server;

  @BeforeEach
  void listen() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          307; ''                                 ; true ; status 307
          429; {"errors": ["slow down"]}          ; true ; slow down
          502; <html>                             ; true ; status 502
          403; {"errors": ["bad\\nhvs.s3cret"]}   ; false; bad (token)
          400; {"errors": [{"odd": 1}]}           ; false; status 400
          200; <html>                             ; false; as a Transit engine
          200; {"data": {"hmac": ["vault:v1:x"]}} ; false; as a Transit engine
          """)
  void replyIsExplainedAndNeverFollowed(int status, String body, boolean retryable, String cause)
      throws IOException {
    server.createContext(
        "/",
        exchange -> {
          requests.incrementAndGet();
          exchange.getResponseHeaders().add("Location", "/elsewhere");
          exchange.sendResponseHeaders(status, 0);
          exchange.getResponseBody().write(body.getBytes(UTF_8));
          exchange.close();
        });

    assertFails(TOKEN, retryable, cause);
    assertThat(requests).hasValue(1);
  }

  @Test
  void droppedConnectionIsRetryable() throws IOException {
    server.createContext("/", exchange -> exchange.close());

    assertFails(TOKEN, true, "no reply from http://127.0.0.1");
  }

  @Test
  void tokenThatNoHeaderCanHoldIsNotQuoted() throws IOException {
    assertFails(TOKEN + "\u0007x", false, "characters that no token has");
  }

  private void assertFails(String token, boolean retryable, String cause) throws IOException {
    Files.writeString(folder.resolve("token"), token);
    String url = "http://127.0.0.1:" + server.getAddress().getPort();
    KeyProvider provider =
        VaultProvider.of(
            new Section(
                folder.resolve("conf"),
                "v",
                Map.of("url", url, "key", "k", "token-file", "token")));

    assertThatThrownBy(() -> provider.seal(Secret.randomKey(), KeyProvider.Choice.FIRST))
        .hasMessageContaining(cause)
        .hasMessageNotContaining("s3cret")
        .isInstanceOfSatisfying(
            KeyProviderException.class, e -> assertThat(e.isRetryable()).isEqualTo(retryable));
  }
}
