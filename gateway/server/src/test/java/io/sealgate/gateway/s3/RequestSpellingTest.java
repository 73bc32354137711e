package io.sealgate.gateway.s3;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.gateway.http.RawClient.Response;
import io.sealgate.gateway.s3.RawRequest.Form;
import io.sealgate.gateway.s3.RawRequest.Wire;
import io.sealgate.gateway.s3.wire.XmlElement;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Clients spell the same request in many ways, and each means the same. */
class RequestSpellingTest extends ServerFixture {
  /** Takes a bucket, written as @, from its creation to its deletion. */
  private static final List<String> LIFE =
      List.of(
          "PUT @ 200",
          "HEAD @ 200",
          "GET @?location 200",
          "GET @?acl 200",
          "GET @?versioning 200",
          "PUT /second/k 200",
          "HEAD /second/k 200",
          "GET /second/k 200",
          "POST /second/k?uploads 200",
          "GET @ 200",
          "GET @?list-type=2 200",
          "GET @?versions 200",
          "GET @?uploads 200",
          "DELETE @ 409",
          "DELETE /second/k 204",
          "DELETE @ 204",
          "HEAD @ 404");

  private interface Spelling {
    Wire of(String line) throws IOException;
  }

  @Test
  void aBucketMayEndInASlash() throws IOException {
    assertLifeGoesAsUsual(line -> request(line.replace("@", "/second/")).sign());
  }

  @Test
  void anyOperationMayLeaveItsPayloadUnsigned() throws IOException {
    assertLifeGoesAsUsual(line -> plain(line).form(Form.UNSIGNED).sign());
  }

  @Test
  void aParameterWithNoValueMayHaveAnEqualsSignOrNone() throws IOException {
    for (String sign : List.of("", "=")) {
      assertLifeGoesAsUsual(line ->
          plain(line)
              .sign()
              .withTarget(target -> target.replaceFirst("(\\?[a-z]+)=?$", "$1" + sign)));
    }
  }

  @Test
  void anOperationIdDoesNotSteerTheRequest() throws IOException {
    assertLifeGoesAsUsual(
        line -> plain(line + (line.contains("?") ? "&" : "?") + "x-id=DeleteObject").sign());
  }

  @Test
  void theCommasOfTheAuthorizationNeedNoSpaces() throws IOException {
    assertLifeGoesAsUsual(line -> {
      Wire wire = plain(line).sign();
      return wire.withHeader(
          "authorization", wire.headers().get("authorization").replace(", ", ","));
    });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "content-type|text/plain; charset=utf-8",
        "content-type|Text/Plain;Charset=\"UTF-8\"",
        "accept-encoding|identity",
        "amz-sdk-request|attempt=1;  max=4",
        "amz-sdk-invocation-id|0A1B-c2d3",
        "x-amz-metadata-directive|REPLACE",
        "x-amz-storage-class|STANDARD",
        "x-amz-object-annotation-directive|COPY",
        "x-amz-header-of-next-year|a,  b"
      })
  void aSignedHeaderThatAsksForNothingIsHarmlessOnAnyOperation(String name, String value)
      throws IOException {
    assertLifeGoesAsUsual(line -> plain(line).header(name, value).sign());
  }

  @Test
  void signedHeadersAreCheckedAsSentExceptForRunsOfSpaces() throws IOException {
    Wire upload =
        request("PUT /bucket/k")
            .header("content-length", "4")
            .header("content-type", "text/plain; charset=utf-8")
            .header("x-amz-meta-a", "x y")
            .body("text")
            .sign();
    assertThat(send(upload.withHeader("content-type", "text/plain; charset=UTF-8")).status())
        .isEqualTo(403);
    assertThat(send(upload.withHeader("x-amz-meta-a", "xy")).status()).isEqualTo(403);
    assertThat(send(upload.withHeader("x-amz-meta-a", "x   y")).status()).isEqualTo(200);

    Wire read = request("GET /bucket/k").header("range", "bytes=1-2").sign();
    assertThat(send(read.withHeader("range", "bytes=0-2")).status()).isEqualTo(403);
    assertThat(send(read).headers())
        .containsEntry("content-range", "bytes 1-2/4")
        .containsEntry("content-type", "text/plain; charset=utf-8")
        .containsEntry("x-amz-meta-a", "x   y");
  }

  @ParameterizedTest
  @CsvSource({
    "a+b, a+b",
    "a%2Bb, a+b",
    "a%20b, a b",
    "%2541, %41",
    "%252F%2520, %2F%20",
    "a=b&c*, a=b&c*",
    "a%3Db%26c%2A, a=b&c*",
    "%c3%a9, é"
  })
  void aPathIsDecodedExactlyOnce(String spelt, String key) throws IOException {
    put("/bucket/" + spelt, "");

    XmlElement listing = XmlElement.parse(send("GET /bucket").body(), "ListBucketResult");
    assertThat(listing.children("Contents").getFirst().required("Key")).isEqualTo(key);
  }

  private static RawRequest plain(String line) {
    return request(line.replace("@", "/second"));
  }

  private void assertLifeGoesAsUsual(Spelling spelling) throws IOException {
    for (String step : LIFE) {
      int space = step.lastIndexOf(' ');
      Response response = send(spelling.of(step.substring(0, space)));
      assertThat(response.status())
          .as("%s: %s", step, response.text())
          .hasToString(step.substring(space + 1));
    }
  }
}
