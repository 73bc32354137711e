package io.sealgate.gateway.s3;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.sealgate.gateway.http.HttpServer;
import io.sealgate.gateway.memory.MemoryBudget;
import io.sealgate.gateway.memory.Share;
import io.sealgate.gateway.s3.payload.DocumentBudget;
import io.sealgate.gateway.store.Catalog;
import io.sealgate.gateway.store.FileSalvage;
import io.sealgate.gateway.store.ObjectStore;
import io.sealgate.tls.Identity;
import io.sealgate.tls.RenewingContext;
import io.sealgate.tls.WatchedIdentity;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Serves the S3 API. */
public final class S3Server implements AutoCloseable {
  private static final Duration CLIENT_TIMEOUT = Duration.ofMinutes(1);
  private static final Duration PATIENCE_FOR_MEMORY = Duration.ofSeconds(10);

  /**
   * Where and how to listen.
   *
   * @param identity with one, the server speaks HTTPS only
   * @param domains names besides {@code localhost} whose subdomains are buckets
   * @param patienceAtStop how long running requests have to finish
   */
  public record Options(
      InetSocketAddress address,
      @Nullable WatchedIdentity identity,
      List<String> domains,
      MemoryBudget memory,
      Duration patienceAtStop,
      boolean logsRequests) {}

  private final HttpServer http;

  private S3Server(HttpServer http) {
    this.http = http;
    MemoryBudget.track(Share.S3_WORKING, http::usedWorkingBytes);
    MemoryBudget.track(Share.S3_WAITING, http::heldBytes);
    MemoryBudget.track(Share.S3_WINDOWS, http::usedWindowBytes);
  }

  /**
   * Starts serving.
   *
   * @throws IOException with one sentence for the operator
   */
  public static S3Server start(
      Options options, Catalog catalog, ObjectStore objects, FileSalvage salvage)
      throws IOException {
    List<String> domains =
        Stream.concat(options.domains().stream(), Stream.of("localhost"))
            .map(domain -> domain.toLowerCase(Locale.ROOT))
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
    return new S3Server(
        new HttpServer(
            options.address(),
            options.identity() == null
                ? null
                : RenewingContext.of(options.identity(), S3Server::tls),
            limits(options),
            new S3Handler(
                domains,
                catalog,
                objects,
                salvage,
                new DocumentBudget(options.memory().bytes(Share.S3_DOCUMENTS)),
                new RequestLog(options.logsRequests()))));
  }

  public int port() {
    return http.port();
  }

  /** See {@link HttpServer#drain}. */
  public void drain() {
    http.drain();
  }

  /** Stops accepting, and waits a while for running requests. */
  @Override
  public void close() {
    http.close();
  }

  private static HttpServer.Limits limits(Options options) {
    MemoryBudget memory = options.memory();
    return new HttpServer.Limits(
        memory.s3Connections(),
        memory.s3Connections(),
        new HttpServer.Memory(
            memory.bytes(Share.S3_WORKING),
            memory.bytes(Share.S3_WAITING),
            memory.bytes(Share.S3_WINDOWS),
            PATIENCE_FOR_MEMORY),
        CLIENT_TIMEOUT,
        options.patienceAtStop());
  }

  private static SslContext tls(Identity identity) throws IOException {
    try {
      return SslContextBuilder.forServer(identity.key(), identity.chain())
          .protocols("TLSv1.3", "TLSv1.2")
          .build();
    } catch (SSLException e) {
      throw new IOException("cannot use the TLS certificate: " + e.getMessage(), e);
    }
  }
}
