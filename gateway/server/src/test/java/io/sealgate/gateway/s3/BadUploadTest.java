package io.sealgate.gateway.s3;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.gateway.http.RawClient;
import io.sealgate.gateway.http.RawClient.Response;
import io.sealgate.gateway.s3.RawRequest.Form;
import io.sealgate.gateway.s3.RawRequest.Wire;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever is wrong with an upload, the old object stays. */
class BadUploadTest extends ServerFixture {
  private static final String CONTENT = "z".repeat(300_000);

  @BeforeEach
  void storeAnObject() throws IOException {
    put("/bucket/k", "old");
  }

  @AfterEach
  void theObjectIsUntouched() throws IOException {
    assertThat(send("GET /bucket/k").text()).isEqualTo("old");
  }

  private static RawRequest upload(Form form) {
    return request("PUT /bucket/k").form(form).body(CONTENT);
  }

  @ParameterizedTest
  @EnumSource
  void eachFormIsAcceptedWhenSound(Form form) throws IOException {
    for (String content : List.of("", CONTENT)) {
      assertThat(send(request("PUT /bucket/sound").form(form).body(content)).outcome())
          .isEqualTo("200");
      Response stored = send("GET /bucket/sound");
      assertThat(stored.text()).isEqualTo(content);
      assertThat(stored.headers()).doesNotContainKey("content-encoding");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "HASHED, 400 XAmzContentSHA256Mismatch",
    "SIGNED_CHUNKS, 403 SignatureDoesNotMatch",
    "SIGNED_TRAILER, 403 SignatureDoesNotMatch",
    "UNSIGNED_TRAILER, 400 BadDigest"
  })
  void changedContent(Form form, String outcome) throws IOException {
    assertThat(
            send(upload(form).sign().withBody(body -> body.replaceFirst("zzzz", "zyzz"))).outcome())
        .isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource({
    "SIGNED_CHUNKS, (\\n0;chunk-signature=)., $1x, 403 SignatureDoesNotMatch",
    "SIGNED_TRAILER, (x-amz-trailer-signature:)., $1x, 403 SignatureDoesNotMatch",
    "SIGNED_TRAILER, (crc32:)......, $1AAAAAA, 403 SignatureDoesNotMatch",
    "UNSIGNED_TRAILER, (crc32:)......, $1AAAAAA, 400 BadDigest",
    "UNSIGNED_TRAILER, (crc32:)., $1!, 400 InvalidRequest",
    "UNSIGNED_TRAILER, crc32:, crc33:, 400 MalformedTrailerError",
    "UNSIGNED_TRAILER, crc32:, crc32=, 400 MalformedTrailerError",
    "UNSIGNED_TRAILER, ^., g, 400 InvalidRequest"
  })
  void changedFraming(Form form, String pattern, String replacement, String outcome)
      throws IOException {
    assertThat(
            send(upload(form).sign().withBody(body -> body.replaceFirst(pattern, replacement)))
                .outcome())
        .isEqualTo(outcome);
  }

  @ParameterizedTest
  @EnumSource
  void shortBody(Form form) throws IOException {
    Wire wire = upload(form).sign();
    try (RawClient client = connect()) {
      client.send(wire.head() + wire.body().substring(0, wire.body().length() - 1)).endOutput();
      assertThat(client.read().outcome()).isEqualTo("400 IncompleteBody");
    }
  }

  @Test
  void droppedConnection() throws Exception {
    Wire wire = upload(Form.UNSIGNED).header("Expect", "100-continue").sign();
    try (RawClient client = connect()) {
      assertThat(client.send(wire.head()).readHead().status()).isEqualTo(100);
      client.send(wire.body().substring(1));
    }
    while (store.openDrafts.get() > 0) {
      Thread.sleep(10);
    }
  }

  /** Framed by hand, inside HTTP chunks with other boundaries, and ended as mc ends it. */
  @ParameterizedTest
  @CsvSource({
    "10, 200",
    "9, 400 IncompleteBody",
    "11, 400 IncompleteBody",
    "ten, 400 InvalidArgument",
    "5368709121, 400 EntityTooLarge"
  })
  void decodedLength(String length, String outcome) throws IOException {
    Wire wire =
        request("PUT /bucket/" + (outcome.equals("200") ? "sound" : "k"))
            .header("x-amz-trailer", "x-amz-checksum-crc32")
            .header("x-amz-decoded-content-length", length)
            .signAs("STREAMING-UNSIGNED-PAYLOAD-TRAILER")
            .withHeader("content-length", null)
            .withHeader("transfer-encoding", "chunked");
    StringBuilder chunks = new StringBuilder();
    "A\r\n0123456789\r\n0\r\nx-amz-checksum-crc32:poTHxg==\n\r\n\r\n"
        .chars()
        .forEach(c -> chunks.append("1\r\n" + (char) c + "\r\n"));
    assertThat(send(wire.withBody(none -> chunks + "0\r\n\r\n")).outcome()).isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource({
    "content-md5, AAAAAAAAAAAAAAAAAAAAAA==, 400 BadDigest",
    "content-md5, short, 400 InvalidDigest",
    "x-amz-checksum-crc32, AAAAAA==, 400 BadDigest",
    "x-amz-checksum-crc32c, AAAAAA==, 400 BadDigest",
    "x-amz-checksum-crc64nvme, AAAAAAAAAAA=, 400 BadDigest",
    "x-amz-checksum-sha1, AAAAAAAAAAAAAAAAAAAAAAAAAAA=, 400 BadDigest",
    "x-amz-checksum-sha256, AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=, 400 BadDigest",
    "x-amz-checksum-sha256, AAAAAA==, 400 InvalidRequest",
    "x-amz-trailer, x-amz-checksum-crc32, 400 InvalidRequest",
    "if-none-match, *, 412 PreconditionFailed",
    "if-match, \"other\", 412 PreconditionFailed",
    "if-none-match, '\"one\", \"other\"', 501 NotImplemented",
    "if-unmodified-since, 'Thu, 01 Jan 1970 00:00:00 GMT', 501 NotImplemented",
    "content-range, bytes 0-1/2, 501 NotImplemented",
    "x-amz-checksum-sha512, AAAA, 501 NotImplemented",
    "x-amz-acl, log-delivery-write, 501 NotImplemented",
    "x-amz-grant-read, id=nobody, 400 InvalidArgument",
    "x-amz-tagging, =b, 400 InvalidTag",
    "x-amz-storage-class, GLACIER, 501 NotImplemented",
    "x-amz-server-side-encryption, aws:kms:dsse, 501 NotImplemented",
    "x-amz-server-side-encryption-customer-algorithm, AES256, 400 InvalidArgument",
    "x-amz-object-lock-mode, COMPLIANCE, 400 InvalidArgument",
    "x-amz-object-lock-legal-hold, ON, 400 InvalidRequest",
    "x-amz-website-redirect-location, /elsewhere, 501 NotImplemented",
    "x-amz-write-offset-bytes, 3, 501 NotImplemented"
  })
  void refusedHeader(String name, String value, String outcome) throws IOException {
    assertThat(send(upload(Form.UNSIGNED).header(name, value)).outcome()).isEqualTo(outcome);
  }

  @Test
  void pastALimit() throws IOException {
    Wire head = request("PUT /bucket/k").form(Form.UNSIGNED).sign();
    assertThat(send(head.withHeader("content-length", "5368709121")).outcome())
        .isEqualTo("400 EntityTooLarge");
    assertThat(send(head.withHeader("content-length", null)).outcome())
        .isEqualTo("411 MissingContentLength");
    assertThat(send(upload(Form.HASHED).header("x-amz-meta-a", "a".repeat(2048))).outcome())
        .isEqualTo("400 MetadataTooLarge");
    assertThat(send(upload(Form.HASHED).header("x-amz-meta-a", "a".repeat(40_000))).outcome())
        .isEqualTo("400 RequestHeaderSectionTooLarge");
  }

  @Test
  void aFullBackendIsRetryable() throws IOException {
    store.full = true;
    Response response = send(upload(Form.HASHED));
    assertThat(response.outcome()).isEqualTo("503 ServiceUnavailable");
    assertThat(response.headers())
        .containsKey("retry-after")
        .containsEntry("x-amz-request-id", response.element("RequestId"));
  }

  @Test
  void ofTwoRacersWithIfNoneMatchTheLaterCommitLoses() throws IOException {
    Wire slow =
        request("PUT /bucket/lock")
            .header("If-None-Match", "*")
            .header("Expect", "100-continue")
            .body("slow")
            .sign();
    try (RawClient client = connect()) {
      assertThat(client.send(slow.head()).readHead().status()).isEqualTo(100);
      assertThat(
              send(request("PUT /bucket/lock").header("If-None-Match", "*").body("fast")).outcome())
          .isEqualTo("200");
      assertThat(client.send(slow.body()).read().outcome()).isEqualTo("412 PreconditionFailed");
    }
    assertThat(send("GET /bucket/lock").text()).isEqualTo("fast");
  }
}
