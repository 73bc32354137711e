package io.sealgate.gateway.s3;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.gateway.http.RawClient;
import io.sealgate.gateway.http.RawClient.Response;
import io.sealgate.gateway.http.TestCertificate;
import io.sealgate.gateway.memory.TestBudgets;
import io.sealgate.gateway.s3.RawRequest.Wire;
import io.sealgate.tls.TlsFiles;
import io.sealgate.tls.WatchedIdentity;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The real server on loopback, over a store in memory that has the empty bucket "bucket". */
@Timeout(120)
abstract class ServerFixture {
  final MemoryStore store = new MemoryStore();
  TestCertificate certificate;
  S3Server server;
  private WatchedIdentity identity;

  boolean tls() {
    return false;
  }

  @BeforeEach
  void startServer(@TempDir Path folder) throws Exception {
    certificate = tls() ? TestCertificate.create(folder, "EC") : null;
    identity =
        tls()
            ? WatchedIdentity.start(
                "s3", new TlsFiles(certificate.certificate(), certificate.key(), null))
            : null;
    S3Server.Options options =
        new S3Server.Options(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            identity,
            List.of("S3.localhost"),
            TestBudgets.USUAL,
            Duration.ofSeconds(5),
            false);
    server = S3Server.start(options, store, store, store);
    store.createVolume("bucket", "admin");
  }

  @AfterEach
  void stopServer() {
    server.close();
    if (identity != null) {
      identity.close();
    }
    assertThat(store.openDrafts).hasValue(0);
  }

  static RawRequest request(String line) {
    return new RawRequest(line);
  }

  static byte[] random(int lengthBytes) {
    byte[] bytes = new byte[lengthBytes];
    new Random(lengthBytes).nextBytes(bytes);
    return bytes;
  }

  static byte[] digest(String algorithm, byte[] content) throws NoSuchAlgorithmException {
    return MessageDigest.getInstance(algorithm).digest(content);
  }

  static String etag(byte[] content) throws NoSuchAlgorithmException {
    return '"' + HexFormat.of().formatHex(digest("MD5", content)) + '"';
  }

  static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  RawClient connect() throws IOException {
    return new RawClient(server.port(), certificate);
  }

  Response send(Wire wire) throws IOException {
    try (RawClient client = connect()) {
      client.send(wire.head() + wire.body());
      return wire.method().equals("HEAD") ? client.readHead() : client.read();
    }
  }

  Response send(RawRequest request) throws IOException {
    return send(request.sign());
  }

  Response send(String line) throws IOException {
    return send(request(line));
  }

  /** Stores an object, and returns its ETag. */
  String put(String path, String content) throws IOException {
    Response response = send(request("PUT " + path).body(content));
    assertThat(response.outcome()).isEqualTo("200");
    return response.headers().get("etag");
  }

  /** Sends it with no signature. */
  Response anonymously(RawRequest request) throws IOException {
    return send(request.sign().withHeader("authorization", null));
  }

  /** Gives "bucket" a setting, as its owner. */
  void configure(String subresource, String document) throws IOException {
    Response response = send(request("PUT /bucket?" + subresource).body(document));
    assertThat(response.status()).as(response.text()).isBetween(200, 204);
  }
}
