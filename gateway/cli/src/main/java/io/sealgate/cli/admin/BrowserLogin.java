package io.sealgate.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.cli.terminal.Terminal;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Logs in through the provider, and takes the browser's redirect on loopback (RFC 8252). */
final class BrowserLogin {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private BrowserLogin() {}

  static JsonNode run(AdminClient api, int port, Terminal terminal) {
    HttpServer server;
    try {
      server =
          HttpServer.create(
              new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
    } catch (IOException | IllegalArgumentException e) {
      throw new CommandFailure("cannot listen on port " + port, e);
    }
    try {
      ObjectNode request =
          JsonNodeFactory.instance
              .objectNode()
              .put(
                  "redirectUri", "http://127.0.0.1:" + server.getAddress().getPort() + "/callback");
      JsonNode start = api.post("/auth/oidc/start", request);
      CompletableFuture<Map<String, String>> redirect = new CompletableFuture<>();
      server.createContext(
          "/callback", exchange -> answer(exchange, start.path("state").asString(), redirect));
      server.start();
      terminal.notice("Open this in a browser on this machine:");
      terminal.notice(start.path("url").asString());
      Map<String, String> reply =
          redirect
              .completeOnTimeout(
                  Map.of("error", "nobody came in five minutes"),
                  PATIENCE.toSeconds(),
                  TimeUnit.SECONDS)
              .join();
      if (!reply.containsKey("code")) {
        throw new CommandFailure(
            "the login failed: " + reply.getOrDefault("error", "the provider sent no code") + ".");
      }
      request
          .put("code", reply.get("code"))
          .set("nonce", start.path("nonce"))
          .set("codeVerifier", start.path("codeVerifier"));
      return api.post("/auth/oidc/finish", request);
    } finally {
      server.stop(0);
    }
  }

  /** Any page can send the browser here, so only a request with the login's own state counts. */
  private static void answer(
      HttpExchange exchange, String state, CompletableFuture<Map<String, String>> redirect)
      throws IOException {
    Map<String, String> query = new HashMap<>();
    for (String pair :
        requireNonNullElse(exchange.getRequestURI().getRawQuery(), "").split("&", -1)) {
      String[] halves = pair.split("=", 2);
      query.put(halves[0], URLDecoder.decode(halves[halves.length - 1], UTF_8));
    }
    boolean ours = state.equals(query.get("state"));
    byte[] page =
        (ours
                ? "You can close this page, and go back to the terminal."
                : "This is not the login that is being waited for.")
            .getBytes(UTF_8);
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
      exchange.sendResponseHeaders(ours ? 200 : 400, page.length);
      exchange.getResponseBody().write(page);
    }
    if (ours) {
      redirect.complete(query);
    }
  }
}
