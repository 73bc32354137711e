package io.sealgate.gateway.s3;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.gateway.http.RawClient.Response;
import io.sealgate.gateway.s3.RawRequest.Wire;
import io.sealgate.gateway.s3.wire.XmlElement;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Clients compare an object's ETag, size, time and headers between replies, so all must agree. */
class ObjectFactsTest extends ServerFixture {
  private static final String ENCRYPTION = "x-amz-server-side-encryption";

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 65_537})
  void anObjectAndItsCopiesHaveTheMd5AndSizeOfTheContentEverywhere(int size) throws Exception {
    byte[] content = random(size);
    send("PUT /second");

    assertThat(send(request("PUT /bucket/k").body(content)).headers())
        .containsEntry("etag", etag(content))
        .containsEntry(ENCRYPTION, "AES256");
    assertDescribedAlike("bucket", "k", etag(content), size);

    for (String bucket : List.of("bucket", "second")) {
      Response copied =
          send(request("PUT /" + bucket + "/twin").header("x-amz-copy-source", "bucket/k"));
      assertThat(XmlElement.parse(copied.body(), "CopyObjectResult").required("ETag"))
          .isEqualTo(etag(content));
      assertDescribedAlike(bucket, "twin", etag(content), size);
    }
  }

  @Test
  void anUploadInPartsHasTheMd5OfItsPartsMd5sEverywhere() throws Exception {
    byte[] first = random(RawUpload.SMALLEST_PART_BYTES + 7);
    byte[] last = random(3001);
    RawUpload upload = RawUpload.begin(this, "/bucket/k");
    String entries = upload.put(1, first) + upload.put(2, last);
    List<String> listed = new ArrayList<>();
    for (XmlElement part :
        XmlElement.parse(send("GET " + upload.target()).body(), "ListPartsResult")
            .children("Part")) {
      listed.add(part.required("ETag") + part.required("Size"));
    }
    assertThat(listed).containsExactly(etag(first) + first.length, etag(last) + last.length);

    assertThat(send(upload.completion(entries)).outcome()).isEqualTo("200");

    byte[] md5s =
        ByteBuffer.allocate(32).put(digest("MD5", first)).put(digest("MD5", last)).array();
    assertDescribedAlike(
        "bucket", "k", etag(md5s).substring(0, 33) + "-2\"", first.length + last.length);
  }

  @ParameterizedTest
  @CsvSource({",", "AES256,", "aws:kms,", "aws:kms, alias/any"})
  void theEncryptionHeadersOfAnObjectAreTakenBackOnEveryWrite(String algorithm, String keyId)
      throws IOException {
    RawRequest original = request("PUT /bucket/k").body("content");
    if (algorithm != null) {
      original.header(ENCRYPTION, algorithm);
    }
    if (keyId != null) {
      original.header(ENCRYPTION + "-aws-kms-key-id", keyId);
    }
    assertThat(send(original).outcome()).isEqualTo("200");
    Map<String, String> given = encryptionOf(send("HEAD /bucket/k"));
    assertThat(given).containsEntry(ENCRYPTION, algorithm == null ? "AES256" : algorithm);

    for (RawRequest write :
        List.of(
            request("PUT /bucket/new"),
            request("POST /bucket/new?uploads"),
            request("PUT /bucket/new").header("x-amz-copy-source", "bucket/k"),
            request("PUT /bucket/k")
                .header("x-amz-copy-source", "bucket/k")
                .header("x-amz-metadata-directive", "REPLACE"))) {
      given.forEach(write::header);
      Response written = send(write);
      assertThat(written.outcome()).isEqualTo("200");
      assertThat(encryptionOf(written)).isEqualTo(given);
    }
  }

  @Test
  void metadataNamesComeBackInLowerCaseAndTheirValuesAsSent() throws IOException {
    Wire upload = request("PUT /bucket/k").header("x-amz-meta-file-name", "ReadMe").sign();
    send(
        upload
            .withHeader("x-amz-meta-file-name", null)
            .withHeader("X-Amz-Meta-File-NAME", "ReadMe"));

    for (String line : List.of("HEAD /bucket/k", "GET /bucket/k")) {
      // The copy tells cases apart, as the response's own map does not.
      assertThat(new HashMap<>(send(line).headers()))
          .containsEntry("x-amz-meta-file-name", "ReadMe");
    }
  }

  private static Map<String, String> encryptionOf(Response response) {
    Map<String, String> headers = new HashMap<>(response.headers());
    headers.keySet().removeIf(name -> !name.startsWith(ENCRYPTION));
    return headers;
  }

  private void assertDescribedAlike(String bucket, String key, String etag, int size)
      throws IOException {
    String path = "/" + bucket + "/" + key;
    String modified = send("HEAD " + path).headers().get("last-modified");
    for (String method : List.of("HEAD ", "GET ")) {
      assertThat(send(method + path).headers())
          .containsEntry("etag", etag)
          .containsEntry("content-length", Integer.toString(size))
          .containsEntry("last-modified", modified)
          .containsEntry(ENCRYPTION, "AES256");
      assertThat(send(request(method + path).header("If-Modified-Since", modified)).status())
          .isEqualTo(304);
    }
    String listing = "GET /" + bucket + "?prefix=" + key;
    for (XmlElement listed :
        List.of(
            onlyEntry(listing, "ListBucketResult", "Contents"),
            onlyEntry(listing + "&list-type=2", "ListBucketResult", "Contents"),
            onlyEntry(listing + "&versions", "ListVersionsResult", "Version"))) {
      assertThat(listed.required("ETag")).isEqualTo(etag);
      assertThat(listed.required("Size")).isEqualTo(Integer.toString(size));
      assertThat(Instant.parse(listed.required("LastModified")))
          .isEqualTo(DateTimeFormatter.RFC_1123_DATE_TIME.parse(modified, Instant::from));
    }
  }

  private XmlElement onlyEntry(String line, String root, String name) throws IOException {
    List<XmlElement> entries = XmlElement.parse(send(line).body(), root).children(name);
    assertThat(entries).as(line).hasSize(1);
    return entries.getFirst();
  }
}
