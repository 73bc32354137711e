package io.sealgate.cli.up;

import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How a client on this machine reaches the deployment, by names that its certificates accept. */
record Addresses(Address s3, Address iscsi, Address admin) {
  private static final List<String> LOOPBACK_NAMES = List.of(Ports.LOOPBACK, "localhost");

  record Address(String host, int port, Optional<PublicCertificate> tls) {
    String url() {
      return (tls.isPresent() ? "https://" : "http://") + hostAndPort();
    }

    String hostAndPort() {
      return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
  }

  static Addresses of(
      DataFolder folder, UpOptions options, Ports ports, Optional<PublicCertificate> certificate) {
    return new Addresses(
        s3(options.s3Host, ports.s3(), certificate),
        iscsi(options.iscsiHost, ports.iscsi()),
        admin(folder, ports.admin(), certificate));
  }

  static Address s3(InetAddress bound, int port, Optional<PublicCertificate> certificate) {
    List<String> local =
        bound.isAnyLocalAddress() || bound.getHostAddress().equals(Ports.LOOPBACK)
            ? LOOPBACK_NAMES
            : List.of(bound.getHostAddress());
    List<String> certified = certificate.map(PublicCertificate::hosts).orElse(List.of());
    String host =
        Stream.concat(
                local.stream().filter(certified::contains),
                certified.stream().filter(name -> !name.startsWith("*")))
            .findFirst()
            .orElse(local.getFirst());
    return new Address(host, port, certificate);
  }

  static Address iscsi(InetAddress bound, int port) {
    String host = bound.isAnyLocalAddress() ? Ports.LOOPBACK : bound.getHostAddress();
    return new Address(host, port, Optional.empty());
  }

  /** The admin API is on loopback only, where a certificate for a public name would be refused. */
  static Address admin(DataFolder folder, int port, Optional<PublicCertificate> certificate) {
    List<String> certified = certificate.map(PublicCertificate::hosts).orElse(List.of());
    Optional<String> host = LOOPBACK_NAMES.stream().filter(certified::contains).findFirst();
    return new Address(
        host.orElse(Ports.LOOPBACK),
        port,
        certificate.map(given -> host.isPresent() ? given : PublicCertificate.internal(folder)));
  }
}
