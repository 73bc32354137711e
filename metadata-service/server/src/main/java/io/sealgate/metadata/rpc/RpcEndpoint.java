package io.sealgate.metadata.rpc;

import io.grpc.netty.GrpcSslContexts;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import io.sealgate.metadata.certificates.ServiceAuthority;
import io.sealgate.metadata.errors.StartupException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import org.springframework.boot.ssl.pem.PemContent;

/** Where gateways connect. Whoever has a certificate from the folder's authority is a gateway. */
public record RpcEndpoint(InetSocketAddress address, Path tlsFolder, ServiceAuthority authority) {
  public static RpcEndpoint load(String host, int port, Path tlsFolder) {
    try {
      RpcEndpoint endpoint =
          new RpcEndpoint(
              new InetSocketAddress(host, port),
              tlsFolder,
              new ServiceAuthority(Files.readString(tlsFolder.resolve("ca.crt"))));
      endpoint.tls(List.of());
      return endpoint;
    } catch (IOException e) {
      throw unusable(tlsFolder, e);
    }
  }

  SslContext tls(List<X509Certificate> moreAuthorities) {
    try {
      List<X509Certificate> authorities =
          new ArrayList<>(PemContent.of(authority.pem()).getCertificates());
      authorities.addAll(moreAuthorities);
      return GrpcSslContexts.forServer(
              tlsFolder.resolve("tls.crt").toFile(), tlsFolder.resolve("tls.key").toFile())
          .trustManager(authorities)
          .clientAuth(ClientAuth.REQUIRE)
          .build();
    } catch (IOException | IllegalArgumentException | IllegalStateException e) {
      throw unusable(tlsFolder, e);
    }
  }

  private static StartupException unusable(Path tlsFolder, Exception cause) {
    return new StartupException(
        "The TLS folder %s cannot be used: %s.".formatted(tlsFolder, cause.getMessage()), cause);
  }
}
