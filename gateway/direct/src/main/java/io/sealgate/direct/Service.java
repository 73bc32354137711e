package io.sealgate.direct;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.sharing.pgp.PgpCertificate;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The metadata service's admin API, as one user calls it. Thread-safe. */
public final class Service implements AutoCloseable {
  /** The service answered, and did not do it. */
  static final class Refusal extends DirectException {
    private static final long serialVersionUID = 1L;

    final int status;

    Refusal(int status, String sentence) {
      super(sentence);
      this.status = status;
    }
  }

  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
  private static final Duration REPLY_TIMEOUT = Duration.ofMinutes(2);

  private final URI url;
  private final String token;
  private final HttpClient http;

  /** Without {@code trust}, HTTPS goes by the JDK's authorities. */
  public Service(URI url, String token, Optional<SSLContext> trust) {
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIMEOUT);
    trust.ifPresent(builder::sslContext);
    this.url = url;
    this.token = token;
    this.http = builder.build();
  }

  /** The public key that the token's user has registered. */
  public PgpCertificate ownPublicKey() throws IOException {
    return publicKeyOf(ownName());
  }

  String ownName() throws IOException {
    return get("/me").path("name").asString();
  }

  boolean hasRegistered(String user, PgpCertificate key) throws IOException {
    return find("/users/" + escape(user) + "/public-key")
        .filter(found -> found.path("fingerprint").asString().equals(key.fingerprint()))
        .isPresent();
  }

  PgpCertificate publicKeyOf(String user) throws IOException {
    return PgpCertificate.offered(
        get("/users/" + escape(user) + "/public-key").path("publicKey").asString().getBytes(UTF_8));
  }

  static String volumePath(String volume) {
    return "/volumes/" + escape(volume);
  }

  static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  JsonNode get(String path) throws IOException {
    return send("GET", path, new byte[0], "Accept", "application/json");
  }

  /** Empty for 404. */
  Optional<JsonNode> find(String path) throws IOException {
    try {
      return Optional.of(get(path));
    } catch (Refusal e) {
      if (e.status != 404) {
        throw e;
      }
      return Optional.empty();
    }
  }

  JsonNode post(String path, Map<String, ?> body) throws IOException {
    return send(
        "POST",
        path,
        JsonMapper.shared().writeValueAsBytes(body),
        "Content-Type",
        "application/json");
  }

  JsonNode send(String method, String path, byte[] body, String... headers) throws IOException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url + "/api/v1" + path))
            .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
            .header("Authorization", "Bearer " + token)
            .headers(headers)
            .timeout(REPLY_TIMEOUT)
            .build();
    HttpResponse<byte[]> reply;
    try {
      reply = http.send(request, HttpResponse.BodyHandlers.ofByteArray());
    } catch (IOException e) {
      throw new DirectException("No reply came from " + url + ".", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DirectException("The wait for " + url + " was interrupted.", e);
    }
    JsonNode json;
    try {
      json = JsonMapper.shared().readTree(reply.body());
    } catch (JacksonException e) {
      throw new DirectException(url + " does not answer as Sealgate's admin API does.", e);
    }
    if (reply.statusCode() / 100 != 2) {
      throw new Refusal(
          reply.statusCode(),
          json.path("detail").asString(url + " answered with status " + reply.statusCode() + "."));
    }
    return json;
  }

  @Override
  public void close() {
    http.shutdownNow();
  }
}
