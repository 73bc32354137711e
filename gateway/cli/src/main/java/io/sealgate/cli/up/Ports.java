package io.sealgate.cli.up;

import io.sealgate.cli.terminal.CommandFailure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/**
 * The deployment's ports, known before any service starts and kept while one restarts.
 *
 * <p>Each is held by a socket that is bound but does not listen. Linux then gives the port to no
 * one who asks for any free port, yet lets a server that sets SO_REUSEADDR listen on it.
 */
final class Ports implements AutoCloseable {
  static final String LOOPBACK = "127.0.0.1";

  private final List<Socket> reservations = new ArrayList<>();
  private int s3;
  private int iscsi;
  private int admin;
  private int grpc;
  private int postgres;
  private int gatewayMonitor;
  private int metadataMonitor;

  private Ports() {}

  static Ports reserve(UpOptions options) throws IOException {
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    Ports ports = new Ports();
    try {
      ports.s3 = ports.hold(options.s3Host, options.s3Port, "S3 (--s3-port)");
      ports.iscsi = ports.hold(options.iscsiHost, options.iscsiPort, "iSCSI (--iscsi-port)");
      ports.admin = ports.hold(loopback, options.consolePort, "the admin API (--console-port)");
      ports.gatewayMonitor =
          ports.hold(loopback, options.gatewayMonitorPort, "metrics (--gateway-monitor-port)");
      ports.metadataMonitor =
          ports.hold(loopback, options.metadataMonitorPort, "metrics (--metadata-monitor-port)");
      ports.grpc = ports.hold(loopback, 0, "the metadata service");
      ports.postgres = ports.hold(loopback, 0, "PostgreSQL");
      return ports;
    } catch (CommandFailure e) {
      ports.close();
      throw e;
    }
  }

  /** For a database that runs alone. */
  static Ports reserveForPostgres() throws IOException {
    Ports ports = new Ports();
    ports.postgres =
        ports.hold(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0, "PostgreSQL");
    return ports;
  }

  int s3() {
    return s3;
  }

  int iscsi() {
    return iscsi;
  }

  int admin() {
    return admin;
  }

  int grpc() {
    return grpc;
  }

  int postgres() {
    return postgres;
  }

  int gatewayMonitor() {
    return gatewayMonitor;
  }

  int metadataMonitor() {
    return metadataMonitor;
  }

  String asProperties() {
    return "postgres=%s\ngrpc=%s\nadmin=%s\ns3=%s\niscsi=%s\ngatewayMonitor=%s\nmetadataMonitor=%s\n"
        .formatted(postgres, grpc, admin, s3, iscsi, gatewayMonitor, metadataMonitor);
  }

  @Override
  public void close() throws IOException {
    for (Socket reservation : reservations) {
      reservation.close();
    }
  }

  private int hold(InetAddress address, int port, String purpose) {
    Socket socket = new Socket();
    reservations.add(socket);
    try {
      socket.setReuseAddress(true);
      socket.bind(new InetSocketAddress(address, port));
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new CommandFailure(
          "cannot serve %s on port %s of %s".formatted(purpose, port, address.getHostAddress()), e);
    }
  }
}
