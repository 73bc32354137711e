package io.sealgate.gateway.s3;

import io.netty.handler.ssl.SslContext;
import io.sealgate.gateway.http.HttpServer;
import io.sealgate.gateway.http.ServerTls;
import io.sealgate.gateway.store.Catalog;
import io.sealgate.gateway.store.ObjectStore;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serves the S3 API. */
public final class S3Server implements AutoCloseable {
  /**
   * Where and how to listen.
   *
   * @param tlsCertificate a PEM chain; with its key, the server speaks HTTPS only
   * @param domains names besides {@code localhost} whose subdomains are buckets
   */
  public record Options(
      InetSocketAddress address,
      @Nullable Path tlsCertificate,
      @Nullable Path tlsKey,
      List<String> domains) {}

  private final HttpServer http;

  private S3Server(HttpServer http) {
    this.http = http;
  }

  /**
   * Starts serving.
   *
   * @throws IOException with one sentence for the operator
   */
  public static S3Server start(Options options, Catalog catalog, ObjectStore objects)
      throws IOException {
    List<String> domains =
        Stream.concat(options.domains().stream(), Stream.of("localhost"))
            .map(domain -> domain.toLowerCase(Locale.ROOT))
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
    return new S3Server(
        new HttpServer(
            options.address(),
            tls(options.tlsCertificate(), options.tlsKey()),
            HttpServer.Limits.DEFAULT,
            new S3Handler(domains, catalog, objects)));
  }

  public int port() {
    return http.port();
  }

  /** Stops accepting, and gives running requests about five seconds to finish. */
  @Override
  public void close() {
    http.close();
  }

  private static @Nullable SslContext tls(@Nullable Path certificate, @Nullable Path key)
      throws IOException {
    if (certificate == null && key == null) {
      return null;
    }
    if (certificate == null || key == null) {
      throw new IOException("TLS needs both a certificate and its key");
    }
    return ServerTls.load(certificate, key);
  }
}
