package io.sealgate.gateway.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import io.sealgate.gateway.http.HttpDates;
import io.sealgate.gateway.s3.RawRequest.Wire;
import io.sealgate.gateway.s3.wire.UriCodec;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each text to sign is spelt out by hand, from the rules in Amazon's guide. */
class SignatureV2Test extends ServerFixture {
  private static final long LATER = 4_000_000_000L;

  private final String now = HttpDates.format(Instant.now().getEpochSecond());

  @BeforeEach
  void storeAnObject() throws IOException {
    put("/bucket/a%20b", "old");
  }

  @Test
  void aHeaderSignsTheTypeTheDateTheAmzHeadersAndThePath() throws IOException {
    String text =
        "PUT\n\ntext/plain\n" + now + "\nx-amz-acl:private\nx-amz-meta-a:b  c\n/bucket/a%20b";
    Wire upload =
        signed(
            "PUT /bucket/a%20b",
            text,
            "Date",
            now,
            "Content-Type",
            "text/plain",
            "X-Amz-Meta-A",
            "b  c",
            "x-amz-acl",
            "private");

    assertThat(send(upload.withHeader("x-amz-meta-z", "more")).outcome())
        .isEqualTo("403 SignatureDoesNotMatch");
    assertThat(
            send(upload.withTarget(target -> target + "?x-amz-copy-source=bucket/other")).status())
        .isEqualTo(403);
    assertThat(send(upload).status()).isEqualTo(200);
    assertThat(send("HEAD /bucket/a%20b").headers()).containsEntry("x-amz-meta-a", "b  c");
  }

  @Test
  void theDateMayBeAnAmzHeaderAndMustBeRecent() throws IOException {
    String numeric = now.replace("GMT", "+0000");
    String old = "Tue, 27 Mar 2007 19:36:42 +0000";

    assertThat(
            send(signed(
                    "GET /bucket/a%20b",
                    "GET\n\n\n\nx-amz-date:" + numeric + "\n/bucket/a%20b", "x-amz-date", numeric))
                .text())
        .isEqualTo("old");
    assertThat(send(signed("GET /", "GET\n\n\n" + old + "\n/", "Date", old)).outcome())
        .isEqualTo("403 RequestTimeTooSkewed");
    assertThat(send(signed("GET /", "GET\n\n\n\n/")).outcome()).isEqualTo("403 AccessDenied");
  }

  @ParameterizedTest
  @CsvSource({
    "localhost,        /bucket,                 /bucket/",
    "localhost,        /bucket/,                /bucket",
    "localhost,        /bucket?prefix=a&versions, /bucket/?versions",
    "localhost,        /bucket?policyStatus,    /bucket",
    "bucket.localhost, /,                       /bucket/",
    "bucket.localhost, /a%20b?versionId=null&response-expires=a%20b, /bucket/a%20b?response-expires=a b&versionId=null"
  })
  void theResourceHasTheBucketAndOnlyTheSubresources(String host, String target, String resource)
      throws IOException {
    assertThat(
            send(signed(
                    "GET " + target,
                    "GET\n\n\n" + now + "\n" + resource,
                    "Date",
                    now,
                    "Host",
                    host))
                .status())
        .isEqualTo(200);
  }

  @Test
  void aPresignedUrlDoesOneThingUntilItExpires() throws IOException {
    Wire upload =
        presigned(
            "PUT /bucket/new?x-amz-meta-a=b&",
            LATER,
            "PUT\n\n\n" + LATER + "\nx-amz-meta-a:b\n/bucket/new");

    for (String added :
        List.of(
            "&legal-hold",
            "&acl",
            "&retention",
            "&x-amz-acl=public-read",
            "&X-Amz-Copy-Source=bucket/k")) {
      assertThat(send(upload.withTarget(target -> target + added)).outcome())
          .as(added)
          .isEqualTo("403 SignatureDoesNotMatch");
    }
    assertThat(send(upload).status()).isEqualTo(200);
    assertThat(send("HEAD /bucket/new").headers()).containsEntry("x-amz-meta-a", "b");
    assertThat(send(presigned("GET /bucket/new?", 1000, "GET\n\n\n1000\n/bucket/new")).outcome())
        .isEqualTo("403 AccessDenied");
  }

  @Test
  void aSignedParameterCannotBeHiddenInTheOneBeforeIt() throws IOException {
    String text = "GET\n\n\n" + LATER + "\n/bucket/a%20b?response-expires=a&versionId=null";

    assertThat(
            send(presigned("GET /bucket/a%20b?response-expires=a&versionId=null&", LATER, text))
                .status())
        .isEqualTo(200);
    assertThat(
            send(presigned("GET /bucket/a%20b?response-expires=a%26versionId%3Dnull&", LATER, text))
                .status())
        .isEqualTo(400);
  }

  private static Wire signed(String line, String text, String... headers) {
    return wire(line, headers).withHeader("Authorization", "AWS admin:" + signatureOf(text));
  }

  private static Wire presigned(String line, long expires, String text) {
    return wire(
        line
            + "AWSAccessKeyId=admin&Expires="
            + expires
            + "&Signature="
            + UriCodec.encodeQuery(signatureOf(text)));
  }

  private static Wire wire(String line, String... headers) {
    Map<String, String> all = new TreeMap<>(Map.of("Host", "localhost", "Content-Length", "0"));
    for (int i = 0; i < headers.length; i += 2) {
      all.put(headers[i], headers[i + 1]);
    }
    return new Wire(
        line.substring(0, line.indexOf(' ')), line.substring(line.indexOf(' ') + 1), all, "");
  }

  private static String signatureOf(String text) {
    return base64(
        Hashing.hmacSha1(MemoryCatalog.SECRET.getBytes(UTF_8)).hashString(text, UTF_8).asBytes());
  }
}
