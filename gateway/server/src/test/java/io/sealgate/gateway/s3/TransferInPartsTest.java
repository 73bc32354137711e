package io.sealgate.gateway.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.gateway.http.RawClient;
import io.sealgate.gateway.http.RawClient.Response;
import io.sealgate.gateway.s3.RawRequest.Wire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How clients cut a large upload, download or copy into pieces, and join them again. */
class TransferInPartsTest extends ServerFixture {
  private static final byte[] LARGE = random(RawUpload.SMALLEST_PART_BYTES + 13);
  private static final byte[] SMALL = random(3001);

  @Test
  void partsOfAnyLengthMayOverlapInTimeAndEndInAnyOrder() throws Exception {
    RawUpload upload = RawUpload.begin(this, "/bucket/k");
    byte[] least = random(RawUpload.SMALLEST_PART_BYTES);
    Wire slow = upload.part(1).header("Expect", "100-continue").body(LARGE).sign();

    String later;
    try (RawClient client = connect()) {
      assertThat(client.send(slow.head()).readHead().status()).isEqualTo(100);
      client.send(slow.body().substring(0, 100_001));
      String last = upload.put(3, SMALL);
      later = upload.put(2, least) + last;
      assertThat(client.send(slow.body().substring(100_001)).read().outcome()).isEqualTo("200");
    }

    assertThat(send(upload.completion(RawUpload.entry(1, etag(LARGE)) + later)).outcome())
        .isEqualTo("200");
    assertHolds("/bucket/k", LARGE, least, SMALL);
  }

  @Test
  void aPartOneByteShortMayOnlyBeTheLast() throws IOException {
    RawUpload upload = RawUpload.begin(this, "/bucket/k");
    byte[] content = random(RawUpload.SMALLEST_PART_BYTES - 1);
    String first = upload.put(1, content);

    assertThat(send(upload.completion(first + upload.put(2, SMALL))).outcome())
        .isEqualTo("400 EntityTooSmall");
    assertThat(send(upload.completion(first)).outcome()).isEqualTo("200");
    assertHolds("/bucket/k", content);
  }

  @Test
  void aCompletionIsReadAsXmlHoweverItIsWrittenOrLabelled() throws Exception {
    String md5 = etag(SMALL).replace("\"", "");
    List<String> documents =
        List.of(
            "<@><Part><PartNumber>1</PartNumber><ETag>#</ETag></Part></@>",
            "<?xml version='1.0' encoding='UTF-8'?>\n<@ xmlns='urn:s3'>\n\t<Part>\r\n  <ETag>#</ETag>\n  <PartNumber>1</PartNumber>\n </Part>\n</@>\n",
            "<s:@ xmlns:s='urn:s3'><!-- one --><s:Part><s:ETag>#</s:ETag><s:PartNumber>1</s:PartNumber></s:Part></s:@>");
    for (String document : documents) {
      for (String quote : List.of("", "\"", "&#34;", "&quot;")) {
        for (String type :
            List.of(
                "application/xml",
                "application/octet-stream",
                "application/x-www-form-urlencoded")) {
          RawUpload upload = RawUpload.begin(this, "/bucket/k");
          upload.put(1, SMALL);
          String xml =
              document.replace("@", "CompleteMultipartUpload").replace("#", quote + md5 + quote);

          Response done =
              send(request("POST " + upload.target()).header("Content-Type", type).body(xml));

          assertThat(done.element("ETag")).as("%s as %s", xml, type).contains("-1");
          assertThat(send("HEAD /bucket/k").headers().get("content-type")).isNotEqualTo(type);
        }
      }
    }
  }

  @Test
  void rangesAndCopiedPartsHoldToTheEtagWithItsSuffixUntilTheObjectChanges() throws IOException {
    RawUpload source = RawUpload.begin(this, "/bucket/source");
    send(source.completion(source.put(1, SMALL)));
    String etag = send("HEAD /bucket/source").headers().get("etag");
    assertThat(etag).endsWith("-1\"");
    RawUpload target = RawUpload.begin(this, "/bucket/k");

    assertThat(piecesIfMatch(etag, target)).containsExactly("206", "200");
    for (String other : List.of(etag.replace("-1", ""), etag.replace("-1", "-2"))) {
      assertThat(piecesIfMatch(other, target)).containsOnly("412 PreconditionFailed");
    }
    send(request("PUT /bucket/source").body(SMALL));
    assertThat(piecesIfMatch(etag, target)).containsOnly("412 PreconditionFailed");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3001})
  void aRangeOfFixedLengthIsCutToTheObjectOrRefusedBeyondIt(int size) throws IOException {
    send(request("PUT /bucket/k").body(random(size)));

    for (int start : List.of(0, size, size + 1)) {
      Response read =
          send(request("GET /bucket/k").header("Range", "bytes=" + start + "-99999999"));
      if (start < size) {
        assertThat(read.status()).isEqualTo(206);
        assertThat(read.headers())
            .containsEntry("content-range", "bytes 0-" + (size - 1) + "/" + size);
        assertThat(read.body()).isEqualTo(random(size));
      } else {
        assertThat(read.outcome()).isEqualTo("416 InvalidRange");
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"a+b, space", "a%20b, space", "a%2Bb, plus", "a%2520b, percent"})
  void aSourceIsSpeltAlikeForAnObjectAndForAPart(String source, String content) throws Exception {
    put("/bucket/a%20b", "space");
    put("/bucket/a%2Bb", "plus");
    put("/bucket/a%2520b", "percent");
    RawUpload upload = RawUpload.begin(this, "/bucket/k");

    for (String start : List.of("bucket/", "/bucket/")) {
      for (RawRequest copy : List.of(request("PUT /bucket/k"), upload.part(1))) {
        assertThat(send(copy.header("x-amz-copy-source", start + source)).element("ETag"))
            .contains(etag(content.getBytes(UTF_8)).replace("\"", ""));
      }
    }
  }

  @Test
  void anObjectGrowsByBecomingItsOwnFirstPart() throws Exception {
    send(request("PUT /bucket/k").body(LARGE));
    RawUpload upload = RawUpload.begin(this, "/bucket/k");

    Response copied = send(upload.part(1).header("x-amz-copy-source", "/bucket/k"));
    String entries = RawUpload.entry(1, copied.element("ETag")) + upload.put(2, SMALL);

    assertThat(send(upload.completion(entries)).outcome()).isEqualTo("200");
    assertHolds("/bucket/k", LARGE, SMALL);
  }

  private List<String> piecesIfMatch(String etag, RawUpload target) throws IOException {
    RawRequest read =
        request("GET /bucket/source").header("Range", "bytes=5-9").header("If-Match", etag);
    RawRequest copy =
        target
            .part(1)
            .header("x-amz-copy-source", "bucket/source")
            .header("x-amz-copy-source-range", "bytes=5-9")
            .header("x-amz-copy-source-if-match", etag);
    return List.of(send(read).outcome(), send(copy).outcome());
  }

  private void assertHolds(String path, byte[]... pieces) throws IOException {
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    for (byte[] piece : pieces) {
      whole.writeBytes(piece);
    }
    assertThat(Arrays.mismatch(send("GET " + path).body(), whole.toByteArray()))
        .as("first wrong byte")
        .isEqualTo(-1);
  }
}
