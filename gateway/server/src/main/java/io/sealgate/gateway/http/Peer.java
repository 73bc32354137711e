package io.sealgate.gateway.http;

import java.net.InetAddress;

/**
 * The other end of a connection: a proxy, if there is one.
 *
 * @param tlsVersion such as {@code 1.3}; empty over plain HTTP
 */
public record Peer(InetAddress address, String tlsVersion) {
  public boolean usesTls() {
    return !tlsVersion.isEmpty();
  }
}
