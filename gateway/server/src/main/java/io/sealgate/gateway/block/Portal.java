package io.sealgate.gateway.block;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where hosts are told to reach this gateway.
 *
 * @param host a name or an address, in brackets if it is IPv6
 * @param port zero for the one that the gateway listens on
 */
public record Portal(String host, int port) {
  // Strict, since the text ends up in commands that people paste into a shell.
  private static final Pattern FORM =
      Pattern.compile(
          "([A-Za-z0-9][A-Za-z0-9.-]{0,252}|\\[([0-9A-Fa-f:.]+)])(?::([1-9]\\d{0,4}))?");

  /** Reads {@code HOST} or {@code HOST:PORT}. */
  public static Portal parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (parts.matches() && (parts.group(2) == null || NetUtil.isValidIpV6Address(parts.group(2)))) {
      int port = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
      if (port <= 65535) {
        return new Portal(parts.group(1), port);
      }
    }
    throw new IllegalArgumentException(
        "the iSCSI address to announce must be HOST or HOST:PORT, with IPv6 in brackets");
  }

  /** The wildcard address leads nowhere, so loopback stands in for it. */
  public static Portal listeningOn(InetAddress bound) {
    String host = bound.isAnyLocalAddress() ? "127.0.0.1" : NetUtil.toAddressString(bound);
    return new Portal(host.contains(":") ? "[" + host + "]" : host, 0);
  }

  public Portal withDefaultPort(int listening) {
    return port == 0 ? new Portal(host, listening) : this;
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
