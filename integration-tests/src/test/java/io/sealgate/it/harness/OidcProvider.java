package io.sealgate.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.CookieManager;
import java.net.CookiePolicy;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * npm's oidc-provider on loopback. Whoever gives a name is that person, with a verified address
 * unless it is eve.
 */
public final class OidcProvider implements AutoCloseable {
  public static final String CLIENT = "sealgate";
  public static final String CLIENT_SECRET = "the-client's secret 7411";

  private static final String SCRIPT =
      """
      import { createServer } from 'node:http';
      import { renameSync, writeFileSync } from 'node:fs';
      const { default: Provider } = await import(process.env.SEALGATE_OIDC_PROVIDER + '/node_modules/oidc-provider/lib/index.js');
      const [ready, client_id, client_secret] = process.argv.slice(2);
      const server = createServer().listen(0, '127.0.0.1', () => {
        const issuer = 'http://127.0.0.1:' + server.address().port;
        server.on('request', new Provider(issuer, {
          clients: [{ client_id, client_secret, application_type: 'native', redirect_uris: ['http://127.0.0.1/callback'] }],
          claims: { email: ['email', 'email_verified'] },
          conformIdTokenClaims: false,
          pkce: { required: () => true },
          findAccount: (context, sub) => ({
            accountId: sub,
            claims: () => ({ sub, email: 'Ada@example.org', email_verified: sub !== 'eve' }),
          }),
        }).callback());
        writeFileSync(ready + '.new', 'issuer=' + issuer);
        renameSync(ready + '.new', ready);
      });
      """;

  private final Daemon daemon;
  private final String issuer;

  public OidcProvider(Path folder) throws IOException {
    assertThat(System.getenv("SEALGATE_OIDC_PROVIDER"))
        .as("SEALGATE_OIDC_PROVIDER, which ./sealgate test --full sets")
        .isNotNull();
    Path ready = folder.resolve("provider.ready");
    Path script = Files.writeString(folder.resolve("provider.mjs"), SCRIPT);
    daemon =
        new Daemon(
            System.getenv(),
            List.of("node", script.toString(), ready.toString(), CLIENT, CLIENT_SECRET),
            folder.resolve("provider.log"));
    daemon.awaitFile(ready);
    issuer = Deployment.property(ready, "issuer");
  }

  public String issuer() {
    return issuer;
  }

  /** Fills in the provider's forms as a browser would, and returns where it is sent after them. */
  public URI logIn(String url, String name) {
    try (HttpClient browser =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .cookieHandler(new CookieManager(null, CookiePolicy.ACCEPT_ALL))
            .build()) {
      URI at = URI.create(url);
      for (int step = 0; step < 10 && at.toString().startsWith(issuer + "/"); step++) {
        HttpResponse<String> page =
            browser
                .sendAsync(HttpRequest.newBuilder(at).build(), HttpResponse.BodyHandlers.ofString())
                .join();
        if (page.statusCode() == 200) {
          String form =
              page.body().contains("value=\"login\"")
                  ? "prompt=login&password=any&login=" + name
                  : "prompt=consent";
          page =
              browser
                  .sendAsync(
                      HttpRequest.newBuilder(at)
                          .header("Content-Type", "application/x-www-form-urlencoded")
                          .POST(HttpRequest.BodyPublishers.ofString(form))
                          .build(),
                      HttpResponse.BodyHandlers.ofString())
                  .join();
        }
        assertThat(page.statusCode()).as(page.body()).isBetween(302, 303);
        at = at.resolve(page.headers().firstValue("Location").orElseThrow());
      }
      return at;
    }
  }

  @Override
  public void close() {
    daemon.stop();
  }
}
