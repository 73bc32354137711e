package io.sealgate.gateway.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.gateway.http.RawClient.Response;
import io.sealgate.gateway.s3.RawRequest.Form;
import io.sealgate.gateway.s3.RawRequest.Wire;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.Checksum;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every checksum, in each of the places where some client puts it. */
@ParameterizedClass
@EnumSource(ClientChecksumsTest.Algorithm.class)
class ClientChecksumsTest extends ServerFixture {
  private static final byte[] CONTENT = "123456789".getBytes(UTF_8);
  private static final byte[] OTHER = "123456780".getBytes(UTF_8);

  /** Computed apart from the gateway's own code. */
  enum Algorithm {
    CRC32,
    CRC32C,
    CRC64NVME,
    SHA1,
    SHA256;

    private static final long NVME_POLYNOMIAL_REFLECTED = 0x9a6c9329ac4bc9b5L;

    byte[] of(byte[] content) throws NoSuchAlgorithmException {
      return switch (this) {
        case CRC32 -> crc32(new java.util.zip.CRC32(), content);
        case CRC32C -> crc32(new java.util.zip.CRC32C(), content);
        case CRC64NVME -> crc64(content);
        case SHA1 -> digest("SHA-1", content);
        case SHA256 -> digest("SHA-256", content);
      };
    }

    private static byte[] crc32(Checksum crc, byte[] content) {
      crc.update(content);
      return ByteBuffer.allocate(4).putInt((int) crc.getValue()).array();
    }

    private static byte[] crc64(byte[] content) {
      long crc = -1;
      for (byte next : content) {
        crc ^= next & 0xff;
        for (int bit = 0; bit < 8; bit++) {
          crc = (crc >>> 1) ^ ((crc & 1) * NVME_POLYNOMIAL_REFLECTED);
        }
      }
      return ByteBuffer.allocate(8).putLong(~crc).array();
    }
  }

  @Parameter Algorithm algorithm;

  @ParameterizedTest
  @CsvSource({"false, false", "false, true", "true, false", "true, true"})
  void isVerifiedAndKeptFromAHeaderOrATrailerNamedOrNot(boolean inTrailer, boolean named)
      throws Exception {
    assertThat(send(upload(sum(OTHER), inTrailer, named)).outcome()).isEqualTo("400 BadDigest");
    assertThat(send("HEAD /bucket/k").status()).isEqualTo(404);

    assertThat(send(upload(sum(CONTENT), inTrailer, named)).headers())
        .containsEntry(header(), sum(CONTENT));
    assertThat(send(read("GET /bucket/k", "ENABLED")).headers())
        .containsEntry(header(), sum(CONTENT));
  }

  @Test
  void comesWithTheWholeObjectButNeverWithARange() throws Exception {
    send(upload(sum(CONTENT), false, false));

    for (String mode : List.of("ENABLED", "enabled")) {
      for (String line : List.of("GET /bucket/k", "HEAD /bucket/k")) {
        assertThat(send(read(line, mode)).headers()).containsEntry(header(), sum(CONTENT));
        for (String range : List.of("bytes=0-7", "bytes=1-", "bytes=-1")) {
          Response partial = send(read(line, mode).header("Range", range));
          assertThat(partial.status()).isEqualTo(206);
          assertThat(partial.headers()).as(range).doesNotContainKey(header());
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anUploadThatNamesNoTypeGetsTheDefaultAndMayCompleteWithoutTheSuffix(boolean bare)
      throws Exception {
    byte[] first = random(RawUpload.SMALLEST_PART_BYTES);
    boolean full = algorithm == Algorithm.CRC64NVME;
    String expected =
        full
            ? sum(joined(first, CONTENT))
            : sum(joined(algorithm.of(first), algorithm.of(CONTENT))) + "-2";
    RawUpload upload =
        RawUpload.begin(this, "/bucket/k", "x-amz-checksum-algorithm", algorithm.name());
    String entries = partWithItsEcho(upload, 1, first) + partWithItsEcho(upload, 2, CONTENT);

    assertThat(send(upload.completion(entries).header(header(), sum(OTHER))).outcome())
        .isEqualTo("400 BadDigest");
    Response completed =
        send(
            upload
                .completion(entries)
                .header(header(), bare ? expected.replace("-2", "") : expected));

    assertThat(completed.element("Checksum" + algorithm)).isEqualTo(expected);
    assertThat(send(read("HEAD /bucket/k", "ENABLED")).headers())
        .containsEntry(header(), expected)
        .containsEntry("x-amz-checksum-type", full ? "FULL_OBJECT" : "COMPOSITE");
    assertThat(send(read("GET /bucket/k?partNumber=2", "ENABLED")).headers().get(header()))
        .isIn(null, sum(CONTENT));
  }

  @Test
  void aPartIsVerifiedThoughItsUploadNamedNoAlgorithm() throws Exception {
    RawUpload upload = RawUpload.begin(this, "/bucket/k");

    assertThat(send(upload.part(1).header(header(), sum(CONTENT)).body(CONTENT)).outcome())
        .isEqualTo("200");
    assertThat(send(upload.part(1).header(header(), sum(CONTENT)).body(OTHER)).outcome())
        .isEqualTo("400 BadDigest");

    assertThat(send(upload.completion(RawUpload.entry(1, etag(CONTENT)))).outcome())
        .isEqualTo("200");
    assertThat(send("GET /bucket/k").body()).isEqualTo(CONTENT);
  }

  @Test
  void itOrAnMd5AloneVouchesForADocument() throws Exception {
    String tags = "<Tagging><TagSet><Tag><Key>a</Key><Value>b</Value></Tag></TagSet></Tagging>";
    Map<String, String> documents =
        Map.of(
            "POST /bucket?delete", "<Delete><Object><Key>gone</Key></Object></Delete>",
            "PUT /bucket/k?tagging", tags,
            "PUT /bucket?tagging", tags,
            "PUT /bucket?versioning",
                "<VersioningConfiguration><Status>Suspended</Status></VersioningConfiguration>",
            "PUT /bucket?cors",
                "<CORSConfiguration><CORSRule><AllowedMethod>GET</AllowedMethod><AllowedOrigin>*</AllowedOrigin></CORSRule></CORSConfiguration>",
            "PUT /bucket?lifecycle",
                "<LifecycleConfiguration><Rule><Filter/><Status>Enabled</Status><Expiration><Days>9</Days></Expiration></Rule></LifecycleConfiguration>");
    put("/bucket/k", "");

    for (Map.Entry<String, String> document : documents.entrySet()) {
      String line = document.getKey();
      byte[] xml = document.getValue().getBytes(UTF_8);
      Map<String, String> proofs =
          Map.of(header(), sum(xml), "Content-MD5", base64(digest("MD5", xml)));
      for (Map.Entry<String, String> proof : proofs.entrySet()) {
        Wire sound =
            request(line)
                .form(Form.UNSIGNED)
                .header(proof.getKey(), proof.getValue())
                .body(xml)
                .sign();
        Wire longer =
            sound
                .withHeader("content-length", Integer.toString(xml.length + 1))
                .withBody(body -> body + " ");

        assertThat(send(longer).outcome()).as("%s, %s", line, proof).isEqualTo("400 BadDigest");
        assertThat(send(sound).outcome()).as("%s, %s", line, proof).isIn("200", "204");
      }
    }
  }

  private Wire upload(String sum, boolean inTrailer, boolean named) throws IOException {
    RawRequest upload = request("PUT /bucket/k");
    if (named) {
      upload.header("x-amz-sdk-checksum-algorithm", algorithm.name());
    }
    if (!inTrailer) {
      return upload.header(header(), sum).body(CONTENT).sign();
    }
    return upload
        .header("x-amz-trailer", header())
        .header("x-amz-decoded-content-length", "9")
        .body("9\r\n123456789\r\n0\r\n" + header() + ":" + sum + "\r\n\r\n")
        .signAs("STREAMING-UNSIGNED-PAYLOAD-TRAILER");
  }

  private String partWithItsEcho(RawUpload upload, int number, byte[] content) throws Exception {
    String sum = sum(content);
    assertThat(send(upload.part(number).header(header(), sum).body(content)).headers())
        .containsEntry(header(), sum);
    return RawUpload.entry(number, etag(content))
        .replace("</Part>", "<Checksum%s>%s</Checksum%1$s></Part>".formatted(algorithm, sum));
  }

  private String header() {
    return "x-amz-checksum-" + algorithm.name().toLowerCase(Locale.ROOT);
  }

  private String sum(byte[] content) throws NoSuchAlgorithmException {
    return base64(algorithm.of(content));
  }

  private static RawRequest read(String line, String mode) {
    return request(line).header("x-amz-checksum-mode", mode);
  }

  private static byte[] joined(byte[] first, byte[] second) {
    return ByteBuffer.allocate(first.length + second.length).put(first).put(second).array();
  }
}
