package io.sealgate.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.it.harness.Admin;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.OidcProvider;
import io.sealgate.it.harness.Service;
import io.sealgate.it.harness.Wait;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Logging in through a real OpenID Connect provider. */
@Tag("full")
@ExtendWith(Deployments.class)
class OidcIT {
  private static final String REDIRECT = "http://127.0.0.1:4711/callback";

  private final Deployment gate;
  private final Admin admin;

  OidcIT(Deployment gate) {
    this.gate = gate;
    this.admin = gate.admin();
  }

  @Test
  void aLinkedPersonLogsInAndNobodyElseDoes(@TempDir Path folder) throws Exception {
    admin.post("/users", Map.of("name", "oidc-ada"));
    try (OidcProvider provider = new OidcProvider(folder)) {
      Path secret = Files.writeString(folder.resolve("secret"), OidcProvider.CLIENT_SECRET + "\n");
      gate.sealgate("oidc", "set", "--issuer", provider.issuer() + "/other", "--client-id", "x")
          .failedNaming("provider");
      gate.json(
          "oidc",
          "set",
          "--issuer",
          provider.issuer(),
          "--client-id",
          OidcProvider.CLIENT,
          "--client-secret-file",
          secret.toString());
      assertThatThrownBy(() -> finish(begin(provider, "ada")))
          .hasMessageContaining("no enabled user");
      gate.json("oidc", "link", "oidc-ada", "--email", "ada@example.org");
      assertThatThrownBy(() -> finish(begin(provider, "eve")))
          .as("an address that is not verified")
          .hasMessageContaining("no enabled user");

      String token = logInByCommand(provider, folder);

      assertThat(new Admin(admin.url(), token).get("/me").get("name").asString())
          .isEqualTo("oidc-ada");
      assertThatThrownBy(() -> finish(begin(provider, "heir")))
          .as("a later holder of the address")
          .hasMessageContaining("no enabled user");
      Map<String, String> login = begin(provider, "ada");
      finish(login);
      assertThatThrownBy(() -> finish(login)).hasMessageContaining("refused the code");
      for (String field : List.of("nonce", "codeVerifier")) {
        Map<String, String> mixed = begin(provider, "ada");
        mixed.put(field, login.get(field));
        assertThatThrownBy(() -> finish(mixed)).as(field).hasMessageContaining("401");
      }
      admin.patch("/users/oidc-ada", Map.of("disabled", true));
      assertThatThrownBy(() -> finish(begin(provider, "ada")))
          .hasMessageContaining("no enabled user");
      assertThat(gate.log(Service.METADATA))
          .doesNotContain(OidcProvider.CLIENT_SECRET, token, login.get("code"));
    }
    JsonNode start = admin.post("/auth/oidc/start", Map.of("redirectUri", REDIRECT));
    assertThatThrownBy(() -> finish(reply(start, "code"))).hasMessageContaining("try again later");
    gate.json("oidc", "remove");
    assertThat(gate.json("oidc", "links")).isEmpty();
  }

  private String logInByCommand(OidcProvider provider, Path folder) throws Exception {
    Path err = folder.resolve("login.err");
    ProcessBuilder command =
        new ProcessBuilder(Deployment.HOME.resolve("sealgate").toString(), "login", "--oidc")
            .redirectError(err.toFile());
    command.environment().putAll(Map.of("SEALGATE_URL", admin.url(), "SEALGATE_NO_BUILD", "1"));
    Process login = command.start();
    try {
      Wait.until("the address is shown", () -> Files.readString(err).matches("(?s).*\nhttp\\S+\n"));
      URI back = provider.logIn(Files.readAllLines(err).getLast(), "ada");
      assertThatThrownBy(
              () -> back.resolve("/callback?code=planted&state=guessed").toURL().openStream())
          .hasMessageContaining("400");
      back.toURL().openStream().close();
      return new String(login.getInputStream().readAllBytes(), UTF_8)
          .strip()
          .replace("export SEALGATE_TOKEN=", "");
    } finally {
      login.destroy();
    }
  }

  private Map<String, String> begin(OidcProvider provider, String person) {
    JsonNode start = admin.post("/auth/oidc/start", Map.of("redirectUri", REDIRECT));
    return reply(
        start,
        provider
            .logIn(start.get("url").asString(), person)
            .getQuery()
            .replaceFirst(".*code=([^&]+).*", "$1"));
  }

  private static Map<String, String> reply(JsonNode start, String code) {
    return new HashMap<>(
        Map.of(
            "code",
            code,
            "redirectUri",
            REDIRECT,
            "nonce",
            start.get("nonce").asString(),
            "codeVerifier",
            start.get("codeVerifier").asString()));
  }

  private void finish(Map<String, String> reply) {
    admin.post("/auth/oidc/finish", reply);
  }
}
