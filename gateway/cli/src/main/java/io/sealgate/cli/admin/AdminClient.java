package io.sealgate.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.cli.terminal.CommandFailure;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import javax.net.ssl.SSLHandshakeException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/**
 * Calls the admin API. Paths are relative to {@code /api/v1}. Replies stay JSON trees, so that
 * {@code --json} shows all that the service said. Every failure is a {@link CommandFailure}.
 */
final class AdminClient {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
  private static final Duration REPLY_TIMEOUT = Duration.ofMinutes(2);

  private final Endpoint endpoint;

  AdminClient(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  static AdminClient fromEnvironment() {
    return new AdminClient(Endpoint.from(System.getenv()));
  }

  JsonNode get(String path) {
    return json(send("GET", path, BodyPublishers.noBody()));
  }

  /** For a reply that is not JSON. */
  String getText(String path) {
    return send("GET", path, BodyPublishers.noBody());
  }

  JsonNode post(String path, JsonNode body) {
    return json(send("POST", path, BodyPublishers.ofString(body.toString())));
  }

  JsonNode patch(String path, JsonNode body) {
    return json(send("PATCH", path, BodyPublishers.ofString(body.toString())));
  }

  /** Returns a missing node for a reply without content. */
  JsonNode put(String path, JsonNode body) {
    return jsonIfAny(send("PUT", path, BodyPublishers.ofString(body.toString())));
  }

  /** As {@link #put}. */
  JsonNode delete(String path) {
    return jsonIfAny(send("DELETE", path, BodyPublishers.noBody()));
  }

  /** Empty if there is no such thing. */
  Optional<JsonNode> find(String path) {
    HttpResponse<String> reply =
        exchange(request("GET", path, BodyPublishers.noBody()), BodyHandlers.ofString(UTF_8));
    return reply.statusCode() == 404 ? Optional.empty() : Optional.of(json(accepted(reply)));
  }

  /** For a route that takes and gives no content. */
  void post(String path) {
    send("POST", path, BodyPublishers.noBody());
  }

  /** Streams a reply of any size into a file, which after a failure may hold a part of it. */
  void download(String path, Path file) {
    accepted(
        exchange(
            request("GET", path, BodyPublishers.noBody()),
            head ->
                head.statusCode() == 200
                    ? HttpResponse.BodySubscribers.mapping(
                        HttpResponse.BodySubscribers.ofFile(file), saved -> "")
                    : HttpResponse.BodySubscribers.ofString(UTF_8)));
  }

  private String send(String method, String path, BodyPublisher body) {
    return accepted(exchange(request(method, path, body), BodyHandlers.ofString(UTF_8)));
  }

  private HttpRequest request(String method, String path, BodyPublisher body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(endpoint.url() + "/api/v1" + path))
            .method(method, body)
            .header("Content-Type", "application/json")
            .timeout(REPLY_TIMEOUT);
    if (!endpoint.token().isEmpty()) {
      request.header("Authorization", "Bearer " + endpoint.token());
    }
    return request.build();
  }

  private String accepted(HttpResponse<String> reply) {
    if (reply.statusCode() / 100 == 2) {
      return reply.body();
    }
    if (reply.statusCode() == 401 && !endpoint.token().isEmpty()) {
      throw new CommandFailure(
          "the service at " + endpoint.url() + " does not accept SEALGATE_TOKEN.");
    }
    JsonNode detail = parse(reply.body()).path("detail");
    throw detail.isString()
        ? new CommandFailure(detail.asString())
        : notTheApi("status " + reply.statusCode());
  }

  private JsonNode jsonIfAny(String body) {
    return body.isEmpty() ? MissingNode.getInstance() : json(body);
  }

  private HttpResponse<String> exchange(
      HttpRequest request, HttpResponse.BodyHandler<String> reader) {
    HttpClient.Builder client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIMEOUT);
    endpoint.trust().ifPresent(client::sslContext);
    try (HttpClient http = client.build()) {
      return http.send(request, reader);
    } catch (ConnectException | HttpConnectTimeoutException e) {
      throw new CommandFailure(
          "nothing answers at " + endpoint.url() + " (SEALGATE_URL); is 'sealgate up' running?");
    } catch (SSLHandshakeException e) {
      throw new CommandFailure(
          "cannot trust " + endpoint.url() + " (SEALGATE_CA_BUNDLE names what to trust)", e);
    } catch (IOException e) {
      throw new CommandFailure("no reply came from " + endpoint.url(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CommandFailure("interrupted while waiting for " + endpoint.url() + ".");
    }
  }

  private JsonNode json(String body) {
    JsonNode value = parse(body);
    if (!value.isObject() && !value.isArray()) {
      throw notTheApi("something other than JSON");
    }
    return value;
  }

  private static JsonNode parse(String body) {
    try {
      return JsonMapper.shared().readTree(body);
    } catch (JacksonException notJson) {
      return MissingNode.getInstance();
    }
  }

  private CommandFailure notTheApi(String answer) {
    return new CommandFailure(
        "%s answered with %s; does SEALGATE_URL name Sealgate's admin API?"
            .formatted(endpoint.url(), answer));
  }
}
