package io.sealgate.it;

import static io.sealgate.it.harness.Content.KIB;
import static io.sealgate.it.harness.Content.MIB;
import static io.sealgate.it.harness.Failures.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Endpoint;
import io.sealgate.it.harness.Wait;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.SortedSet;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;

/** A bad request gets the proper error, and leaves the old object and the backend as they were. */
@ExtendWith(Deployments.class)
class BadRequestsIT {
  private static final String KEY = "key";
  private static final String OLD = "the old object";
  private static final byte[] NEW = Content.RANDOM.bytes(300 * KIB, 1);

  private final Deployment deployment;
  private final Bucket bucket;
  private final SortedSet<Path> blobsBefore;

  BadRequestsIT(Deployment deployment) {
    this.deployment = deployment;
    bucket = deployment.endpoint().bucket("bad-" + UUID.randomUUID()).create();
    bucket.put(KEY, OLD.getBytes(UTF_8));
    blobsBefore = deployment.blobs();
  }

  @AfterEach
  void nothingChanged() {
    try (bucket) {
      Wait.untilAsserted(() -> assertThat(deployment.blobsAddedSince(blobsBefore)).isEmpty());
      bucket.assertHolds(KEY, OLD.getBytes(UTF_8));
      assertThat(bucket.keys()).containsExactly(KEY);
      assertThat(deployment.admin().events(bucket.name())).isEmpty();
    }
  }

  @Test
  void wrongSignature() {
    Endpoint right = deployment.endpoint();
    try (Bucket wrong = new Endpoint(right.url(), right.accessKeyId(), "x").bucket(bucket.name())) {
      assertRefused(403, "SignatureDoesNotMatch", () -> wrong.put(KEY, NEW));
      assertRefused(403, "SignatureDoesNotMatch", () -> wrong.delete(KEY));
    }
  }

  @Test
  void unknownAccessKey() {
    try (Bucket wrong =
        new Endpoint(deployment.endpoint().url(), "NO", "x").bucket(bucket.name())) {
      assertRefused(403, "InvalidAccessKeyId", () -> wrong.put(KEY, NEW));
    }
  }

  @Test
  void badChecksum() {
    Base64.Encoder base64 = Base64.getEncoder();
    assertBadDigest(put -> put.contentMD5(base64.encodeToString(new byte[16])));
    assertBadDigest(put -> put.checksumCRC32(base64.encodeToString(new byte[] {1, 2, 3, 4})));
  }

  @Test
  void shortBody() throws IOException {
    try (RawRequest request = request("PUT", "", NEW.length + 1)) {
      request.send(NEW);
      request.endBody();
      assertThat(request.reply()).startsWith("HTTP/1.1 400").contains("<Code>IncompleteBody<");
    }
  }

  @Test
  void droppedConnection() throws IOException {
    try (RawRequest request = request("PUT", "", 16 * MIB)) {
      request.send(Content.RANDOM.bytes(8 * MIB, 2));
      Wait.until("a blob is begun", () -> !blobsBefore.containsAll(deployment.blobs()));
    }
  }

  @Test
  void malformedXml() throws IOException {
    String upload = bucket.startUpload(KEY);
    byte[] xml = "<CompleteMultipartUpload><Part><PartNumber>1</Part>".getBytes(UTF_8);
    try (RawRequest request = request("POST", "?uploadId=" + upload, xml.length)) {
      request.send(xml);
      assertThat(request.reply()).startsWith("HTTP/1.1 400").contains("<Code>MalformedXML<");
    }
  }

  @Test
  void operationThatIsNotImplemented() throws IOException {
    for (String method : List.of("PUT", "DELETE")) {
      try (RawRequest request = request(method, "?renameObject", 0)) {
        assertThat(request.reply()).startsWith("HTTP/1.1 501").contains("<Code>NotImplemented<");
      }
    }
  }

  /** Also shows that the hand-made requests here are sound but for their faults. */
  @Test
  void goodRequestInVirtualHostStyleIsServed() throws IOException {
    String host = bucket.name() + ".localhost";
    try (RawRequest request = new RawRequest(deployment.endpoint(), host, "GET", "/" + KEY, 0)) {
      assertThat(request.reply()).startsWith("HTTP/1.1 200").endsWith("\r\n\r\n" + OLD);
    }
  }

  private void assertBadDigest(Consumer<PutObjectRequest.Builder> checksum) {
    assertRefused(
        400,
        "BadDigest",
        () ->
            bucket
                .s3()
                .putObject(
                    checksum.andThen(put -> put.bucket(bucket.name()).key(KEY)),
                    RequestBody.fromBytes(NEW)));
  }

  private RawRequest request(String method, String query, long contentLength) throws IOException {
    String target = "/" + bucket.name() + "/" + KEY + query;
    return new RawRequest(deployment.endpoint(), "127.0.0.1", method, target, contentLength);
  }
}
