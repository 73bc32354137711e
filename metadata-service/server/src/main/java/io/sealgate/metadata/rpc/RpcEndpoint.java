package io.sealgate.metadata.rpc;

import io.grpc.netty.GrpcSslContexts;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import io.sealgate.metadata.errors.StartupException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;

/** Where gateways connect. Whoever has a certificate from the folder's authority is a gateway. */
public record RpcEndpoint(InetSocketAddress address, SslContext tls) {
  public static RpcEndpoint load(String host, int port, Path tlsFolder) {
    try {
      return new RpcEndpoint(
          new InetSocketAddress(host, port),
          GrpcSslContexts.forServer(
                  tlsFolder.resolve("tls.crt").toFile(), tlsFolder.resolve("tls.key").toFile())
              .trustManager(tlsFolder.resolve("ca.crt").toFile())
              .clientAuth(ClientAuth.REQUIRE)
              .build());
    } catch (IOException | IllegalArgumentException e) {
      throw new StartupException(
          "The TLS folder %s cannot be used: %s.".formatted(tlsFolder, e.getMessage()), e);
    }
  }
}
