package io.sealgate.gateway.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.protobuf.ByteString;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.util.Map;
import java.util.TreeMap;
import javax.net.ssl.SSLContext;

/** A connection to loopback that sends exactly the bytes that it is given. */
public final class RawClient implements AutoCloseable {
  /** A response, whose body is short if the connection ended early. */
  public record Response(int status, Map<String, String> headers, ByteString content) {
    public byte[] body() {
      return content.toByteArray();
    }

    public String text() {
      return content.toStringUtf8();
    }

    /** The first element of that name, still escaped; empty if there is none. */
    public String element(String name) {
      String text = text();
      int start = text.indexOf("<" + name + ">");
      return start < 0
          ? ""
          : text.substring(start + name.length() + 2, text.indexOf("</" + name + ">", start));
    }

    /** Such as "404 NoSuchKey", or just "200". */
    public String outcome() {
      return status < 400 ? Integer.toString(status) : (status + " " + element("Code")).trim();
    }
  }

  private final Socket socket;
  private final InputStream input;

  /** Speaks TLS if given a certificate to trust. */
  public RawClient(int port, TestCertificate trusted) throws IOException {
    socket = trusted == null ? new Socket() : tls(trusted).getSocketFactory().createSocket();
    socket.setReceiveBufferSize(256 << 10);
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(60_000);
    socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    input = new BufferedInputStream(socket.getInputStream());
  }

  public RawClient send(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
    return this;
  }

  public RawClient send(String text) throws IOException {
    return send(text.getBytes(ISO_8859_1));
  }

  public RawClient endOutput() throws IOException {
    socket.shutdownOutput();
    return this;
  }

  public Response readHead() throws IOException {
    int status = Integer.parseInt(line().substring(9, 12));
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String line = line(); !line.isEmpty(); line = line()) {
      int colon = line.indexOf(':');
      headers.put(line.substring(0, colon), line.substring(colon + 1).trim());
    }
    return new Response(status, headers, ByteString.EMPTY);
  }

  public Response read() throws IOException {
    Response head = readHead();
    int length = Integer.parseInt(head.headers().getOrDefault("content-length", "0"));
    return new Response(
        head.status(), head.headers(), ByteString.copyFrom(input.readNBytes(length)));
  }

  public InputStream input() {
    return input;
  }

  public boolean isEnded() throws IOException {
    return input.read() < 0;
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private String line() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int b = input.read(); b != '\n'; b = input.read()) {
      if (b < 0) {
        throw new EOFException("the server closed the connection");
      }
      line.append((char) b);
    }
    return line.toString().trim();
  }

  private static SSLContext tls(TestCertificate trusted) throws IOException {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trusted.trustManagers(), null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }
}
