package io.sealgate.gateway.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.gateway.http.RawClient.Response;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormTest extends ServerFixture {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 16_383, 16_384, 300_000})
  void aFileIsStoredExactlyUnderEitherSignature(int bytes) throws IOException {
    byte[] content = random(bytes);
    byte[] almostABoundary = ("\r\n--" + RawForm.BOUNDARY.substring(0, 8)).getBytes(UTF_8);
    for (int at = 0; at + almostABoundary.length <= bytes; at += 4093) {
      System.arraycopy(almostABoundary, 0, content, at, almostABoundary.length);
    }

    assertThat(submit(form("two").file(content).signedBy("admin")).status()).isEqualTo(204);
    assertThat(submit(form("four").file(content).signedWithV4By("admin")).status()).isEqualTo(204);

    assertThat(send("GET /bucket/two").body()).isEqualTo(content);
    assertThat(send("GET /bucket/four").body()).isEqualTo(content);
  }

  @Test
  void fieldsBecomeTheKeyTheHeadersAndTheSettings() throws IOException {
    RawForm form =
        form("up/${filename}")
            .condition("['starts-with', '$key', 'up/']")
            .field("Content-Type", "text/plain")
            .field("x-amz-meta-Note", "hello")
            .field("acl", "public-read")
            .field("tagging", Documents.tags("a", "b"))
            .field("success_action_status", "201")
            .signedBy("admin")
            .field("x-ignore-this", "unsigned");

    assertThat(submit(form).status()).isEqualTo(201);

    String path = "/bucket/up/%C3%A9t%C3%A9%201.jpg";
    assertThat(anonymously(request("GET " + path)).headers())
        .containsEntry("content-type", "text/plain")
        .containsEntry("x-amz-meta-note", "hello");
    assertThat(send("GET " + path + "?tagging").element("Value")).isEqualTo("b");
  }

  @Test
  void aRedirectGetsTheObjectsNameAndOnlyAWebAddressIsFollowed() throws Exception {
    Response response =
        submit(
            form("a b")
                .field("success_action_redirect", "https://example.com/done?x=1#top")
                .signedBy("admin"));

    assertThat(response.status()).isEqualTo(303);
    assertThat(response.headers().get("location"))
        .isEqualTo(
            "https://example.com/done?x=1&bucket=bucket&key=a%20b&etag="
                + etag("content".getBytes(UTF_8)).replace("\"", "%22")
                + "#top");
    assertThat(
            submit(form("k").field("success_action_redirect", "javascript:go()").signedBy("admin"))
                .status())
        .isEqualTo(204);
  }

  @Test
  void aFormThatBreaksItsPolicyStoresNothing() throws IOException {
    Map<RawForm, String> outcomes = new LinkedHashMap<>();
    outcomes.put(form("k"), "403 AccessDenied");
    outcomes.put(form("k").signedBy("guest"), "403 AccessDenied");
    outcomes.put(form("k").signedBy("nobody"), "403 InvalidAccessKeyId");
    outcomes.put(
        form("k").signedBy("admin").field("signature", "AAAA"), "403 SignatureDoesNotMatch");
    outcomes.put(
        form("k").signedWithV4By("admin").field("policy", "e30="), "403 SignatureDoesNotMatch");
    outcomes.put(form("k").signedBy("admin").field("signature", null), "400 InvalidArgument");
    outcomes.put(form("k").signedBy("admin").field("key", "other"), "403 AccessDenied");
    outcomes.put(form("k").signedBy("admin").field("KEY", "other"), "400 InvalidArgument");
    outcomes.put(form("k").signedBy("admin").field("acl", "public-read"), "403 AccessDenied");
    outcomes.put(form("k").expiring("2001-01-01T00:00:00Z").signedBy("admin"), "403 AccessDenied");
    outcomes.put(form("k").expiring("tomorrow").signedBy("admin"), "400 InvalidPolicyDocument");
    outcomes.put(
        form("k").condition("['matches', '$a', 'b']").signedBy("admin"),
        "400 InvalidPolicyDocument");
    outcomes.put(form("k").condition("{'bucket': 'other'}").signedBy("admin"), "403 AccessDenied");
    outcomes.put(
        form("k").condition("['content-length-range', 0, 6]").signedBy("admin"),
        "400 EntityTooLarge");
    outcomes.put(
        form("k").condition("['content-length-range', 8, 9]").signedBy("admin"),
        "400 EntityTooSmall");
    outcomes.put(
        form("k")
            .field("Content-Type", "image/png,text/html")
            .condition("['starts-with', '$Content-Type', 'image/']")
            .signedBy("admin"),
        "403 AccessDenied");
    outcomes.put(
        form("k").field("x-amz-checksum-crc32", "AAAAAA==").signedBy("admin"), "400 BadDigest");
    outcomes.put(form("k").field("x-amz-meta-a", "b\r\nc: d"), "400 InvalidArgument");
    outcomes.put(
        form("k").field("x-ignore-a", "a".repeat(33_000)), "400 MaxPostPreDataLengthExceededError");
    outcomes.put(form("").signedBy("admin"), "400 InvalidArgument");

    for (Map.Entry<RawForm, String> expected : outcomes.entrySet()) {
      assertThat(submit(expected.getKey()).outcome())
          .as(() -> new String(expected.getKey().body(), UTF_8))
          .isEqualTo(expected.getValue());
    }
    assertThat(send("GET /bucket").element("Key")).isEmpty();
  }

  @Test
  void aFormThatIsCutShortStoresNothing() throws IOException {
    RawForm form = form("k").signedBy("admin");
    byte[] whole = form.body();
    int fileEnd = new String(whole, ISO_8859_1).indexOf("\r\n\r\ncontent") + 11;

    for (int length = 0; length < fileEnd + RawForm.BOUNDARY.length(); length += 7) {
      assertThat(anonymously(form.request().body(Arrays.copyOf(whole, length))).outcome())
          .as("%s bytes", length)
          .isEqualTo("400 MalformedPOSTRequest");
    }
    assertThat(send("GET /bucket/k").status()).isEqualTo(404);
  }

  private static RawForm form(String key) {
    return new RawForm("bucket", key);
  }

  private Response submit(RawForm form) throws IOException {
    return anonymously(form.request());
  }
}
