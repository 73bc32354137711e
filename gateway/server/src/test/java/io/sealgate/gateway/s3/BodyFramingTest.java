package io.sealgate.gateway.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.gateway.http.RawClient;
import io.sealgate.gateway.http.RawClient.Response;
import io.sealgate.gateway.s3.RawRequest.Form;
import io.sealgate.gateway.s3.RawRequest.Wire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.GZIPOutputStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However a client frames a body, exactly its content is stored. */
@ParameterizedClass(name = "TLS {0}")
@ValueSource(booleans = {false, true})
class BodyFramingTest extends ServerFixture {
  private static final String CONTENT = "0\r\n\r\nabcdef".repeat(40);
  private static final String UNSIGNED_TRAILER = "STREAMING-UNSIGNED-PAYLOAD-TRAILER";

  @Parameter boolean tls;

  @Override
  boolean tls() {
    return tls;
  }

  @Test
  void chunksInsideChunksMayEndAnywhereInEitherCaseAndWithEitherLastLine() throws IOException {
    for (int innerBytes : List.of(1, 0xab, 1000)) {
      for (int outerBytes : List.of(1, 0xab, 0xfe, 10_000)) {
        for (String ending : List.of("\r\n\r\n", "\n\r\n\r\n")) {
          String path = "/bucket/%d-%d-%d".formatted(innerBytes, outerBytes, ending.length());
          String inner = chunks(CONTENT, innerBytes, "%X") + crc32Line(CONTENT) + ending;

          assertThat(send(twiceChunked(path, inner, outerBytes)).outcome())
              .as(path)
              .isEqualTo("200");
          assertThat(send("GET " + path).text()).as(path).isEqualTo(CONTENT);
        }
      }
    }
  }

  @Test
  void anObjectDoesNotShowWhileOnlyItsTrailerIsMissingNorAfterAWrongOne() throws IOException {
    String inner = chunks(CONTENT, 100, "%x") + crc32Line("other") + "\r\n\r\n";
    Wire wire = twiceChunked("/bucket/k", inner, 10_000);
    int trailer = wire.body().indexOf("x-amz-checksum");

    try (RawClient client = connect()) {
      client.send(wire.head() + wire.body().substring(0, trailer));
      assertThat(send("HEAD /bucket/k").status()).isEqualTo(404);
      assertThat(client.send(wire.body().substring(trailer)).read().outcome())
          .isEqualTo("400 BadDigest");
    }
    assertThat(send("HEAD /bucket/k").status()).isEqualTo(404);
  }

  @Test
  void signedChunksNeedNoContentEncoding() throws Exception {
    for (List<String> chunks :
        List.of(List.of(""), List.of(CONTENT, ""), List.of("z".repeat(65_536), CONTENT, ""))) {
      String content = String.join("", chunks);

      assertThat(send(signedChunks("/bucket/k", chunks)).outcome()).isEqualTo("200");
      assertThat(send("GET /bucket/k").text()).isEqualTo(content);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"HASHED", "UNSIGNED"})
  void contentEncodingAloneDoesNotMakeABodyChunked(Form form) throws IOException {
    String looksChunked = "1\r\na\r\n0\r\n\r\n";

    send(
        request("PUT /bucket/k")
            .form(form)
            .header("Content-Encoding", "aws-chunked")
            .body(looksChunked));

    assertThat(send("GET /bucket/k").text()).isEqualTo(looksChunked);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "gzip,aws-chunked|gzip",
        "aws-chunked, gzip|gzip",
        "gzip, br, aws-chunked|gzip, br",
        "aws-chunked|"
      })
  void keepsEveryEncodingButTheFramingAndAppliesNone(String sent, String kept) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
      gzip.write(CONTENT.getBytes(UTF_8));
    }
    String content = kept == null ? CONTENT : packed.toString(ISO_8859_1);
    String body = chunks(content, 1000, "%x") + crc32Line(content) + "\r\n\r\n";
    send(
        withTrailer("/bucket/k", content.length())
            .header("Content-Encoding", sent)
            .body(body.getBytes(ISO_8859_1))
            .signAs(UNSIGNED_TRAILER));

    for (String accepted : List.of("identity", "gzip", "gzip;q=0", "br, zstd, deflate")) {
      Response read = send(request("GET /bucket/k").header("Accept-Encoding", accepted));
      assertThat(read.body()).as(accepted).isEqualTo(content.getBytes(ISO_8859_1));
      assertThat(read.headers().get("content-encoding")).as(accepted).isEqualTo(kept);
    }
  }

  @Test
  void anEmptyBodyIsAskedForAndTheConnectionServesTheNextRequest() throws IOException {
    String upload = RawUpload.begin(this, "/bucket/k").target();
    try (RawClient client = connect()) {
      for (String line :
          List.of("PUT /second", "PUT /bucket/dir/", "PUT " + upload + "&partNumber=1")) {
        client.send(request(line).header("Expect", "100-continue").sign().head());

        assertThat(client.readHead().status()).as(line).isEqualTo(100);
        assertThat(client.read().outcome()).as(line).isEqualTo("200");
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "/absent/k, 404 NoSuchBucket",
    "/bucket/k?partNumber=1&uploadId=none, 404 NoSuchUpload"
  })
  void aRefusalInPlaceOfAskingForTheBodyEndsTheConnection(String target, String outcome)
      throws IOException {
    try (RawClient client = connect()) {
      client.send(
          request("PUT " + target).header("Expect", "100-continue").body(CONTENT).sign().head());

      assertThat(client.read().outcome()).isEqualTo(outcome);
      assertThat(client.isEnded()).isTrue();
    }
  }

  private static RawRequest withTrailer(String path, int contentBytes) {
    return request("PUT " + path)
        .header("x-amz-trailer", "x-amz-checksum-crc32")
        .header("x-amz-decoded-content-length", Integer.toString(contentBytes));
  }

  private static Wire twiceChunked(String path, String inner, int outerBytes) throws IOException {
    return withTrailer(path, CONTENT.length())
        .signAs(UNSIGNED_TRAILER)
        .withHeader("content-length", null)
        .withHeader("transfer-encoding", "chunked")
        .withBody(none -> chunks(inner, outerBytes, "%x") + "\r\n");
  }

  /** Ends after the line of the last, empty chunk. */
  private static String chunks(String content, int chunkBytes, String sizeFormat) {
    StringBuilder framed = new StringBuilder();
    for (int start = 0; start < content.length(); start += chunkBytes) {
      String chunk = content.substring(start, Math.min(content.length(), start + chunkBytes));
      framed.append(sizeFormat.formatted(chunk.length()) + "\r\n" + chunk + "\r\n");
    }
    return framed + "0\r\n";
  }

  private static String crc32Line(String content) {
    CRC32 crc = new CRC32();
    crc.update(content.getBytes(ISO_8859_1));
    return "x-amz-checksum-crc32:"
        + base64(ByteBuffer.allocate(4).putInt((int) crc.getValue()).array());
  }

  /** Signed here, since the SDK's signer always adds a Content-Encoding. */
  private static Wire signedChunks(String path, List<String> chunks) throws Exception {
    Wire head =
        request("PUT " + path)
            .header(
                "x-amz-decoded-content-length", Integer.toString(String.join("", chunks).length()))
            .signAs("STREAMING-AWS4-HMAC-SHA256-PAYLOAD");
    assertThat(head.headers()).doesNotContainKey("content-encoding");
    String time = head.headers().get("x-amz-date");
    List<String> scope = List.of(time.substring(0, 8), "us-east-1", "s3", "aws4_request");
    byte[] key = ("AWS4" + MemoryCatalog.SECRET).getBytes(UTF_8);
    for (String step : scope) {
      key = hmac(key, step);
    }

    String signature = head.headers().get("authorization").replaceFirst(".*Signature=", "");
    StringBuilder body = new StringBuilder();
    for (String chunk : chunks) {
      String text =
          String.join(
              "\n",
              "AWS4-HMAC-SHA256-PAYLOAD",
              time,
              String.join("/", scope),
              signature,
              sha256(""),
              sha256(chunk));
      signature = HexFormat.of().formatHex(hmac(key, text));
      body.append("%x;chunk-signature=%s\r\n%s\r\n".formatted(chunk.length(), signature, chunk));
    }
    return head.withHeader("content-length", Integer.toString(body.length()))
        .withBody(none -> body.toString());
  }

  private static String sha256(String text) throws NoSuchAlgorithmException {
    return HexFormat.of().formatHex(digest("SHA-256", text.getBytes(UTF_8)));
  }

  private static byte[] hmac(byte[] key, String text) throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(key, "HmacSHA256"));
    return mac.doFinal(text.getBytes(UTF_8));
  }
}
