package io.sealgate.gateway.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.Part;
import io.sealgate.contract.Refusal;
import io.sealgate.gateway.http.RawClient.Response;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MultipartTest extends ServerFixture {
  private static final byte[] LARGE = random(5 << 20);
  private static final byte[] SMALL = "123456789".getBytes(UTF_8);
  private static final String SMALL_CRC64 = "rosUhgp5mIg=";

  private String upload;

  @Test
  void aBadCompletionLeavesTheOldObjectAndTheUpload() throws Exception {
    put("/bucket/k", "old");
    begin(request("POST /bucket/k?uploads"));
    String one = part(1, LARGE);
    String two = part(2, SMALL);
    String three = part(3, SMALL);

    assertThat(send(completion("")).outcome()).isEqualTo("400 MalformedXML");
    assertThat(send(completion(one + "<Part>")).outcome()).isEqualTo("400 MalformedXML");
    assertThat(send(completion(two + one)).outcome()).isEqualTo("400 InvalidPartOrder");
    assertThat(send(completion(one + one)).outcome()).isEqualTo("400 InvalidPartOrder");
    assertThat(send(completion(two + three)).outcome()).isEqualTo("400 EntityTooSmall");
    assertThat(send(completion(named(1, SMALL))).outcome()).isEqualTo("400 InvalidPart");
    assertThat(send(completion(named(4, SMALL))).outcome()).isEqualTo("400 InvalidPart");
    assertThat(
            send(completion(
                    two.replace("</Part>", "<ChecksumCRC32>AAAAAA==</ChecksumCRC32></Part>")))
                .outcome())
        .isEqualTo("400 InvalidPart");
    assertThat(send(completion(two).header("x-amz-mp-object-size", "8")).outcome())
        .isEqualTo("400 InvalidRequest");
    assertThat(send(completion(two).header("If-None-Match", "*")).outcome())
        .isEqualTo("412 PreconditionFailed");
    assertThat(send("GET /bucket/k").text()).isEqualTo("old");

    assertThat(send(completion(one + three)).outcome()).isEqualTo("200");
    assertThat(send("GET /bucket/k?partNumber=2").body()).isEqualTo(SMALL);
    assertThat(send("GET /bucket/k?partNumber=3").outcome()).isEqualTo("416 InvalidPartNumber");
  }

  @Test
  void aRepeatedCompletionSucceedsUntilTheObjectChanges() throws Exception {
    begin(request("POST /bucket/k?uploads"));
    String part = part(1, SMALL);
    store.refusals.add(Refusal.SOURCE_CHANGED);
    Response first = send(completion(part).header("If-None-Match", "*"));

    assertThat(first.outcome()).isEqualTo("200");
    assertThat(send(completion(part).header("If-None-Match", "*")).text()).isEqualTo(first.text());
    assertThat(send(completion(named(1, LARGE))).outcome()).isEqualTo("404 NoSuchUpload");
    put("/bucket/k", "later");
    assertThat(send(completion(part)).outcome()).isEqualTo("404 NoSuchUpload");
    assertThat(send("GET /bucket/k").text()).isEqualTo("later");
  }

  @Test
  void aPartNeedsAnOpenUploadANumberAndASoundRange() throws Exception {
    put("/bucket/source", "0123456789");
    begin(request("POST /bucket/k?uploads"));
    for (String number : List.of("", "&partNumber=0", "&partNumber=10001", "&partNumber=x")) {
      assertThat(send("PUT " + upload + number).outcome()).isEqualTo("400 InvalidArgument");
    }
    for (String range : List.of("bytes=0-10", "bytes=5-4", "bytes=5-", "0-4")) {
      RawRequest copy =
          request("PUT " + upload + "&partNumber=1")
              .header("x-amz-copy-source", "bucket/source")
              .header("x-amz-copy-source-range", range);
      assertThat(send(copy).outcome()).isEqualTo("400 InvalidArgument");
    }
    assertThat(send("DELETE " + upload).outcome()).isEqualTo("204");
    assertThat(send("PUT " + upload + "&partNumber=1").outcome()).isEqualTo("404 NoSuchUpload");
    assertThat(send("DELETE " + upload).outcome()).isEqualTo("404 NoSuchUpload");
    assertThat(send("GET /bucket/k").outcome()).isEqualTo("404 NoSuchKey");
  }

  @Test
  void crc64IsOfTheFullObjectByDefault() throws Exception {
    byte[] whole = ByteBuffer.allocate(LARGE.length + SMALL.length).put(LARGE).put(SMALL).array();
    String expected =
        send(request("PUT /bucket/whole")
                .header("x-amz-sdk-checksum-algorithm", "CRC64NVME")
                .body(whole))
            .headers()
            .get("x-amz-checksum-crc64nvme");
    begin(request("POST /bucket/k?uploads").header("x-amz-checksum-algorithm", "CRC64NVME"));
    String parts = part(1, LARGE) + part(2, SMALL);

    assertThat(
            send(request("PUT " + upload + "&partNumber=3")
                    .header("x-amz-checksum-crc32", "AAAAAA=="))
                .outcome())
        .isEqualTo("400 InvalidRequest");
    assertThat(send(completion(parts).header("x-amz-checksum-crc64nvme", SMALL_CRC64)).outcome())
        .isEqualTo("400 BadDigest");
    assertThat(
            send(completion(parts).header("x-amz-checksum-crc64nvme", expected))
                .element("ChecksumType"))
        .isEqualTo("FULL_OBJECT");
    assertThat(send(request("HEAD /bucket/k").header("x-amz-checksum-mode", "enabled")).headers())
        .containsEntry("x-amz-checksum-crc64nvme", expected);
  }

  @Test
  void aCompositeChecksumMayLackItsSuffix() throws Exception {
    begin(request("POST /bucket/k?uploads").header("x-amz-checksum-algorithm", "SHA256"));
    String composite = base64(digest("SHA-256", digest("SHA-256", SMALL)));
    assertThat(
            send(completion(part(1, SMALL)).header("x-amz-checksum-sha256", composite))
                .element("ChecksumSHA256"))
        .isEqualTo(composite + "-1");
  }

  @Test
  void partsMayCarryChecksumsThatTheUploadNeverNamed() throws Exception {
    begin(request("POST /bucket/k?uploads"));
    assertThat(
            send(request("PUT " + upload + "&partNumber=1")
                    .header("x-amz-checksum-crc64nvme", SMALL_CRC64)
                    .body(SMALL))
                .headers())
        .containsEntry("x-amz-checksum-crc64nvme", SMALL_CRC64);
    assertThat(send(completion(named(1, SMALL))).outcome()).isEqualTo("200");
  }

  @ParameterizedTest
  @CsvSource({"SHA1, FULL_OBJECT", "CRC64NVME, COMPOSITE", "CRC32, OTHER"})
  void refusesAnImpossibleChecksumType(String algorithm, String type) throws IOException {
    RawRequest start =
        request("POST /bucket/k?uploads")
            .header("x-amz-checksum-algorithm", algorithm)
            .header("x-amz-checksum-type", type);
    assertThat(send(start).outcome()).isEqualTo("400 InvalidRequest");
  }

  @Test
  void completesTenThousandParts() throws Exception {
    String id = begin(request("POST /bucket/k?uploads"));
    Map<Integer, Part> parts = store.bucket(1).uploads().get(id).parts();
    StringBuilder xml = new StringBuilder();
    for (int number = 1; number <= 10_000; number++) {
      parts.put(
          number,
          Part.newBuilder()
              .setNumber(number)
              .setSizeBytes(5 << 20)
              .setEtag(etag(SMALL).substring(1, 33))
              .build());
      xml.append(named(number, SMALL));
    }
    assertThat(send("GET " + upload).element("NextPartNumberMarker")).isEqualTo("1000");
    assertThat(send(completion(xml.toString())).element("ETag")).endsWith("-10000&quot;");
  }

  private String begin(RawRequest start) throws IOException {
    String id = send(start).element("UploadId");
    upload = "/bucket/k?uploadId=" + id;
    return id;
  }

  private String part(int number, byte[] content) throws Exception {
    assertThat(send(request("PUT " + upload + "&partNumber=" + number).body(content)).headers())
        .containsEntry("etag", etag(content));
    return named(number, content);
  }

  private static String named(int number, byte[] content) throws NoSuchAlgorithmException {
    return "\n <Part><ETag>"
        + etag(content).replace("\"", "&#34;")
        + "</ETag> <PartNumber>"
        + number
        + "</PartNumber></Part>";
  }

  private RawRequest completion(String parts) {
    return request("POST " + upload)
        .body("<CompleteMultipartUpload>" + parts + "</CompleteMultipartUpload>");
  }
}
