package io.sealgate.gateway.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.gateway.http.RawClient;
import io.sealgate.gateway.s3.RawRequest.Wire;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AccessTest extends ServerFixture {
  private static final Duration HOUR = Duration.ofHours(1);

  @BeforeEach
  void storeAnObject() throws IOException {
    put("/bucket/k", "old");
  }

  @AfterEach
  void theObjectIsUntouched() throws IOException {
    assertThat(send("GET /bucket/k").text()).isEqualTo("old");
  }

  @Test
  void refusesWrongAndMissingCredentials() throws IOException {
    Wire signed = request("DELETE /bucket/k").sign();
    assertThat(send(request("DELETE /bucket/k").by("admin", "wrong")).outcome())
        .isEqualTo("403 SignatureDoesNotMatch");
    assertThat(send(request("DELETE /bucket/k").by("nobody")).outcome())
        .isEqualTo("403 InvalidAccessKeyId");
    assertThat(send(signed.withHeader("authorization", null)).outcome())
        .isEqualTo("403 AccessDenied");
    assertThat(send(signed.withHeader("authorization", "Basic c2ln")).text())
        .contains("AWS4-HMAC-SHA256");
    assertThat(
            send(signed
                    .withHeader("authorization", null)
                    .withTarget(t -> t + "?AWSAccessKeyId=admin"))
                .outcome())
        .isEqualTo("403 AccessDenied");
  }

  @Test
  void theSignatureCoversPathQueryAndHeaders() throws IOException {
    Wire signed = request("PUT /bucket/other").header("x-amz-meta-a", "1").sign();
    for (Wire changed :
        List.of(
            signed.withTarget(target -> "/bucket/k"),
            signed.withTarget(target -> target + "?x-amz-meta-b=2"),
            signed.withHeader("x-amz-meta-a", "2"),
            signed.withHeader("x-amz-meta-a", null),
            signed.withHeader("x-amz-content-sha256", "UNSIGNED-PAYLOAD"),
            signed.withHeader("host", "bucket.localhost"))) {
      assertThat(send(changed).outcome()).isEqualTo("403 SignatureDoesNotMatch");
    }
    assertThat(send(signed.withHeader("x-amz-meta-b", "2")).outcome())
        .isEqualTo("403 AccessDenied");
  }

  @Test
  void acceptsEachSpellingOfASignedRequest() throws IOException {
    Wire signed = request("GET /bucket/?prefix=a%2Fb%20c&list-type=2&delimiter=&x-id=List").sign();
    String tight = signed.headers().get("authorization").replace(", ", ",");
    assertThat(send(signed.withHeader("authorization", tight)).outcome()).isEqualTo("200");
    assertThat(
            send(signed.withTarget(t -> "/bucket/?x-id=List&delimiter&list-type=2&prefix=a/b+c"))
                .element("Prefix"))
        .isEqualTo("a/b c");

    put("/bucket/a%2Bb", "plus");
    assertThat(send(request("GET /bucket/a%2Bb").sign().withTarget(t -> "/bucket/a+b")).text())
        .isEqualTo("plus");
    assertThat(send("GET /bucket/a+b").text()).isEqualTo("plus");
  }

  @Test
  void noDamageToTheAuthorizationPassesOrIsAServerError() throws IOException {
    Wire signed = request("DELETE /bucket/k").sign();
    for (String name : List.of("authorization", "x-amz-date")) {
      String value = signed.headers().get(name);
      for (int i = 0; i < value.length(); i++) {
        assertThat(send(signed.withHeader(name, value.substring(0, i))).status()).isIn(400, 403);
        String changed = value.substring(0, i) + '~' + value.substring(i + 1);
        assertThat(send(signed.withHeader(name, changed)).status()).isIn(400, 403);
      }
    }
  }

  @Test
  void holdsRequestsToTheClock() throws IOException {
    assertThat(send(request("GET /bucket/k").signedAgo(Duration.ofMinutes(10))).text())
        .isEqualTo("old");
    assertThat(send(request("DELETE /bucket/k").signedAgo(HOUR)).outcome())
        .isEqualTo("403 RequestTimeTooSkewed");
    assertThat(send(request("DELETE /bucket/k").signedAgo(HOUR.negated())).outcome())
        .isEqualTo("403 RequestTimeTooSkewed");
  }

  @Test
  void aPresignedUrlWorksOnlyWhileItIsValid() throws IOException {
    assertThat(
            send(request("GET /bucket/k").presignedFor(HOUR.multipliedBy(2)).signedAgo(HOUR))
                .text())
        .isEqualTo("old");
    Wire expired =
        request("DELETE /bucket/k").presignedFor(Duration.ofSeconds(60)).signedAgo(HOUR).sign();
    assertThat(send(expired).element("Message")).contains("expired");
    assertThat(send(expired.withTarget(t -> t.replace("Expires=60", "Expires=6000"))).outcome())
        .isEqualTo("403 SignatureDoesNotMatch");
    assertThat(send(expired.withTarget(t -> t.replace("Expires=60", "Expires=604801"))).outcome())
        .isEqualTo("400 AuthorizationQueryParametersError");
    assertThat(
            send(request("DELETE /bucket/k").presignedFor(HOUR).signedAgo(HOUR.negated()))
                .outcome())
        .isEqualTo("403 AccessDenied");
  }

  @Test
  void aPresignedUploadKeepsItsMetadataAndTakesNoUnsignedHeader() throws IOException {
    Wire upload =
        request(
                "PUT /bucket/new?x-amz-meta-a=%C3%A9&x-amz-checksum-crc32=AAAAAA%3D%3D&x-amz-sdk-checksum-algorithm=CRC32")
            .presignedFor(HOUR)
            .body("content")
            .sign();
    assertThat(send(upload.withHeader("x-amz-copy-source", "bucket/k")).outcome())
        .isEqualTo("403 AccessDenied");
    assertThat(send(upload).outcome()).isEqualTo("200");
    assertThat(send("GET /bucket/new").headers().get("x-amz-meta-a").getBytes(ISO_8859_1))
        .isEqualTo("é".getBytes(UTF_8));
    assertThat(
            send(request("PUT /bucket/k?x-amz-checksum-crc32=AAAAAQ%3D%3D")
                    .presignedFor(HOUR)
                    .body("content"))
                .outcome())
        .isEqualTo("400 BadDigest");
  }

  @Test
  void usersReachOnlyTheirOwnBuckets() throws IOException {
    assertThat(send(request("PUT /mine").by("guest")).outcome()).isEqualTo("403 AccessDenied");
    assertThat(send(request("PUT /mine").by("maker")).outcome()).isEqualTo("200");
    assertThat(send(request("PUT /bucket").by("maker")).outcome())
        .isEqualTo("409 BucketAlreadyExists");
    assertThat(send(request("PUT /mine/k").by("maker")).outcome()).isEqualTo("200");
    assertThat(send(request("GET /").by("maker")).text())
        .contains("mine")
        .doesNotContain(">bucket<");
    assertThat(send("GET /mine/k").outcome()).isEqualTo("200");

    for (String line :
        List.of(
            "GET /bucket",
            "GET /bucket/k",
            "GET /bucket/absent",
            "PUT /bucket/k",
            "DELETE /bucket/k",
            "DELETE /bucket",
            "POST /bucket?delete",
            "POST /bucket/k?uploads",
            "GET /bucket?acl")) {
      assertThat(send(request(line).by("maker")).outcome()).as(line).isEqualTo("403 AccessDenied");
    }
    String id = send(request("POST /mine/k?uploads").by("maker")).element("UploadId");
    for (String line : List.of("PUT /mine/k", "PUT /mine/k?partNumber=1&uploadId=" + id)) {
      assertThat(send(request(line).header("x-amz-copy-source", "bucket/k").by("maker")).outcome())
          .isEqualTo("403 AccessDenied");
    }
    assertThat(
            send(request("DELETE /bucket/k").header("x-amz-expected-bucket-owner", "maker"))
                .outcome())
        .isEqualTo("403 AccessDenied");
  }

  @Test
  void anOwnerWhoCannotCreateBucketsHearsThatTheirsExists() throws IOException {
    store.createVolume("given", "guest");
    assertThat(send(request("PUT /given").by("guest")).outcome())
        .isEqualTo("409 BucketAlreadyOwnedByYou");
  }

  @Test
  void asksForABodyOnlyFromThoseWhoMayWriteIt() throws IOException {
    try (RawClient client = connect()) {
      Wire allowed = request("PUT /bucket/empty").header("Expect", "100-continue").sign();
      assertThat(client.send(allowed.head()).readHead().status()).isEqualTo(100);
      assertThat(client.read().outcome()).isEqualTo("200");
      Wire refused =
          request("PUT /bucket/k").header("Expect", "100-continue").body("new").by("guest").sign();
      assertThat(client.send(refused.head()).read().outcome()).isEqualTo("403 AccessDenied");
      assertThat(client.isEnded()).isTrue();
    }
  }
}
