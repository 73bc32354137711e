package io.sealgate.gateway.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.gateway.http.RawClient.Response;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The settings of buckets and objects, on their way in and out. */
class SettingsTest extends ServerFixture {
  @BeforeEach
  void storeAnObjectThatCanBeLocked() throws IOException {
    put("/bucket/k", "old");
    configure("versioning", Documents.VERSIONING);
    configure("object-lock", Documents.OBJECT_LOCK);
  }

  @ParameterizedTest
  @CsvSource({
    "cors, 404",
    "encryption, 200",
    "lifecycle, 404",
    "ownershipControls, 404",
    "publicAccessBlock, 404",
    "policy, 404",
    "tagging, 404"
  })
  void aBucketsSettingComesBackAsItWasGivenUntilItIsDeleted(String name, int afterwards)
      throws IOException {
    String document = Documents.BY_SUBRESOURCE.get(name);
    configure(name, document);
    assertThat(Documents.bare(send("GET /bucket?" + name).text())).isEqualTo(document);

    assertThat(send("DELETE /bucket?" + name).status()).isEqualTo(204);

    Response gone = send("GET /bucket?" + name);
    assertThat(gone.status()).isEqualTo(afterwards);
    assertThat(gone.text()).doesNotContain("payroll");
  }

  @ParameterizedTest
  @CsvSource({
    "tagging, x-amz-tagging-count, 1",
    "retention, x-amz-object-lock-mode, GOVERNANCE",
    "legal-hold, x-amz-object-lock-legal-hold, ON"
  })
  void anObjectsSettingComesBackAndShowsInItsHeaders(String name, String header, String value)
      throws IOException {
    put("/bucket/k?" + name, Documents.BY_SUBRESOURCE.get(name));

    assertThat(Documents.bare(send("GET /bucket/k?" + name).text()))
        .isEqualTo(Documents.BY_SUBRESOURCE.get(name));
    assertThat(send("HEAD /bucket/k").headers()).containsEntry(header, value);
    assertThat(send("GET /bucket/k").text()).isEqualTo("old");
  }

  /** Each case changes one thing in a valid document. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /bucket?versioning    | Enabled         | Suspended                         | 409 InvalidBucketState
          /bucket?versioning    | Enabled         | On                                | 400 MalformedXML
          /bucket?versioning    | </Status>       | </Status><MfaDelete>Enabled</MfaDelete> | 501 NotImplemented
          /bucket?object-lock   | </ObjectLockEnabled> | </ObjectLockEnabled><Rule><DefaultRetention><Mode>GOVERNANCE</Mode><Days>0</Days></DefaultRetention></Rule> | 400 InvalidRetentionPeriod
          /bucket?object-lock   | </ObjectLockEnabled> | </ObjectLockEnabled><Rule><DefaultRetention><Mode>GOVERNANCE</Mode></DefaultRetention></Rule> | 400 MalformedXML
          /bucket?cors          | >PUT<           | >PATCH<                           | 400 InvalidRequest
          /bucket?cors          | example         | *                                 | 400 InvalidRequest
          /bucket?cors          | ETag            | ETag&#13;&#10;Set-Cookie          | 400 InvalidRequest
          /bucket?cors          | 60              | 99999999999                       | 400 MalformedXML
          /bucket?encryption    | aws:kms         | AES256                            | 400 InvalidArgument
          /bucket?encryption    | aws:kms         | aws:kms:dsse                      | 501 NotImplemented
          /bucket?lifecycle     | <Days>3         | <Days>0                           | 400 InvalidArgument
          /bucket?lifecycle     | T00:            | T01:                              | 400 InvalidArgument
          /bucket?lifecycle     | bare            | old logs                          | 400 InvalidArgument
          /bucket?lifecycle     | Disabled        | disabled                          | 400 MalformedXML
          /bucket?lifecycle     | <ID>bare</ID>   | <Transition/>                     | 501 NotImplemented
          /bucket?lifecycle     | <Prefix></Prefix> | <Filter><ObjectSizeLessThan>5</ObjectSizeLessThan></Filter> | 400 InvalidRequest
          /bucket?lifecycle     | <Prefix></Prefix> | <Filter>logs/</Filter>          | 400 MalformedXML
          /bucket?lifecycle     | <Prefix></Prefix> | <Filter><And>logs/</And></Filter> | 400 MalformedXML
          /bucket?lifecycle     | <Prefix></Prefix> | <!-- none -->                   | 400 MalformedXML
          /bucket?tagging       | <Key>a          | <Key>aws:a                        | 400 InvalidTag
          /bucket/k?tagging     | <Key>a          | <Key>                             | 400 InvalidTag
          /bucket/k?tagging     | </Tag>          | </Tag><Tag><Key>a</Key><Value/></Tag> | 400 InvalidTag
          /bucket/k?retention   | 2999            | 2001                              | 400 InvalidArgument
          /bucket/k?retention   | 2999            | +999999999                        | 400 InvalidArgument
          /bucket/k?legal-hold  | ON              | on                                | 400 MalformedXML
          """)
  void whatCouldNotTakeEffectIsRefusedAndChangesNothing(
      String target, String part, String instead, String outcome) throws IOException {
    String valid = Documents.BY_SUBRESOURCE.get(target.substring(target.indexOf('?') + 1));
    assertThat(send(request("PUT " + target).body(valid)).status()).isBetween(200, 204);

    assertThat(send(request("PUT " + target).body(valid.replace(part, instead))).outcome())
        .isEqualTo(outcome);

    assertThat(Documents.bare(send("GET " + target).text())).isEqualTo(valid);
  }

  @Test
  void tagsComeWithAnUploadAndFollowACopyUnlessTheyAreReplaced() throws IOException {
    send(request("PUT /bucket/a").header("x-amz-tagging", "caf%C3%A9=%3C+%26"));
    send(
        request("PUT /bucket/b")
            .header("x-amz-copy-source", "bucket/a")
            .header("x-amz-tagging", "x=y"));
    send(
        request("PUT /bucket/c")
            .header("x-amz-copy-source", "bucket/a")
            .header("x-amz-tagging", "x=y")
            .header("x-amz-tagging-directive", "REPLACE"));

    assertThat(Documents.bare(new String(send("GET /bucket/b?tagging").body(), UTF_8)))
        .isEqualTo(Documents.tags("café", "&lt; &amp;"));
    assertThat(Documents.bare(send("GET /bucket/c?tagging").text()))
        .isEqualTo(Documents.tags("x", "y"));
    String eleven = IntStream.range(0, 11).mapToObj(i -> "k" + i).collect(Collectors.joining("&"));
    assertThat(send(request("PUT /bucket/k").header("x-amz-tagging", eleven)).outcome())
        .isEqualTo("400 InvalidTag");
  }

  @Test
  void anObjectThatARuleWillEndSaysWhen() throws IOException {
    configure("lifecycle", Documents.BY_SUBRESOURCE.get("lifecycle"));
    String expiry = "expiry-date=\"Sun, 08 Mar 2026 00:00:00 GMT\", rule-id=\"old%20logs\"";

    assertThat(
            send(request("PUT /bucket/logs/a").header("x-amz-tagging", "a=b").body("12")).headers())
        .containsEntry("x-amz-expiration", expiry);
    assertThat(send("HEAD /bucket/logs/a").headers()).containsEntry("x-amz-expiration", expiry);
    assertThat(send(request("PUT /bucket/logs/b").body("12")).headers())
        .doesNotContainKey("x-amz-expiration");
  }

  @Test
  void aLockIsRefusedInABucketThatHasNone() throws IOException {
    store.createVolume("plain", "admin");

    assertThat(send(request("PUT /plain/k").header("x-amz-object-lock-legal-hold", "ON")).outcome())
        .isEqualTo("400 InvalidRequest");
    assertThat(send(request("PUT /plain?object-lock").body(Documents.OBJECT_LOCK)).outcome())
        .isEqualTo("409 InvalidBucketState");
    assertThat(
            send(request("PUT /bucket/k").header("x-amz-object-lock-mode", "COMPLIANCE")).outcome())
        .isEqualTo("400 InvalidArgument");
  }
}
