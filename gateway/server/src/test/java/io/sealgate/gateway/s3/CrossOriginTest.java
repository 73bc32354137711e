package io.sealgate.gateway.s3;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.gateway.http.RawClient.Response;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrossOriginTest extends ServerFixture {
  private static final String ORIGIN = "https://app.example.com";
  private static final String ALLOWED = "access-control-allow-origin";

  @BeforeEach
  void admitOneSite() throws IOException {
    put("/bucket/k", "old");
    configure("cors", Documents.BY_SUBRESOURCE.get("cors"));
  }

  @Test
  void aPreflightNeedsNoSignatureAndGetsTheRule() throws IOException {
    assertThat(preflight(ORIGIN, "PUT", "X-Amz-Date, x-amz-acl").headers())
        .containsEntry(ALLOWED, ORIGIN)
        .containsEntry("access-control-allow-methods", "GET, PUT")
        .containsEntry("access-control-allow-headers", "x-amz-date, x-amz-acl")
        .containsEntry("access-control-max-age", "60");
    assertThat(anonymously(request("OPTIONS /bucket/k")).status()).isEqualTo(400);
  }

  @ParameterizedTest
  @CsvSource({
    "https://example.com, GET, x-amz-a",
    "https://app.example.com.test, GET, x-amz-a",
    "https://app.example.com, DELETE, x-amz-a",
    "https://app.example.com, GET, range"
  })
  void aPreflightThatNoRuleAdmitsIsRefused(String origin, String method, String headers)
      throws IOException {
    Response response = preflight(origin, method, headers);

    assertThat(response.outcome()).isEqualTo("403 AccessForbidden");
    assertThat(response.headers()).doesNotContainKey(ALLOWED);
  }

  @Test
  void repliesAndErrorsCarryTheHeadersButGiveNoRight() throws IOException {
    Response refused = anonymously(request("GET /bucket/k").header("Origin", ORIGIN));

    assertThat(refused.status()).isEqualTo(403);
    assertThat(refused.headers()).containsEntry(ALLOWED, ORIGIN);
    assertThat(send(request("GET /bucket/k").header("Origin", ORIGIN)).headers())
        .containsEntry(ALLOWED, ORIGIN)
        .containsEntry("access-control-expose-headers", "ETag");
    assertThat(send(request("GET /bucket/k").header("Origin", "https://other.test")).headers())
        .doesNotContainKey(ALLOWED);
    assertThat(send("GET /bucket/k").headers().get("vary")).startsWith("Origin");
  }

  private Response preflight(String origin, String method, String headers) throws IOException {
    return anonymously(
        request("OPTIONS /bucket/k?X-Amz-Signature=whatever")
            .header("Origin", origin)
            .header("Access-Control-Request-Method", method)
            .header("Access-Control-Request-Headers", headers));
  }
}
