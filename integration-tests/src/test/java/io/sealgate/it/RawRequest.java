package io.sealgate.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.it.harness.Endpoint;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;

/** A well-signed request on a socket of its own, whose body a test may get wrong at will. */
final class RawRequest implements AutoCloseable {
  private static final int REPLY_LIMIT_MILLIS = 120_000;

  private final Socket socket;

  /** Sends the head. {@code host} only goes in the Host header. */
  RawRequest(Endpoint endpoint, String host, String method, String target, long contentLength)
      throws IOException {
    int port = URI.create(endpoint.url()).getPort();
    // The signer leaves a body unsigned only if it believes that HTTPS protects it.
    SdkHttpRequest unsigned =
        SdkHttpRequest.builder()
            .method(SdkHttpMethod.fromValue(method))
            .uri(URI.create("https://" + host + ":" + port + target))
            .putHeader("Content-Length", Long.toString(contentLength))
            .build();
    SdkHttpRequest signed =
        AwsV4HttpSigner.create()
            .sign(request ->
                request
                    .identity(endpoint.credentials())
                    .request(unsigned)
                    .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "s3")
                    .putProperty(AwsV4HttpSigner.REGION_NAME, "us-east-1")
                    .putProperty(AwsV4HttpSigner.PAYLOAD_SIGNING_ENABLED, false))
            .request();
    StringBuilder head = new StringBuilder(method + " " + target + " HTTP/1.1\r\n");
    signed.forEachHeader((name, values) -> head.append(name + ": " + values.getFirst() + "\r\n"));
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setSoTimeout(REPLY_LIMIT_MILLIS);
    send((head + "Connection: close\r\n\r\n").getBytes(UTF_8));
  }

  void send(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
  }

  /** Says that no more is coming, but still listens. */
  void endBody() throws IOException {
    socket.shutdownOutput();
  }

  /** Leaves the rest of the reply unread. */
  String statusLine() throws IOException {
    return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
  }

  String reply() throws IOException {
    return new String(socket.getInputStream().readAllBytes(), UTF_8);
  }

  /** Resets the connection, as a client that crashed would. */
  @Override
  public void close() throws IOException {
    socket.setSoLinger(true, 0);
    socket.close();
  }
}
