package io.sealgate.gateway.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.gateway.http.Peer;
import io.sealgate.gateway.http.RawClient.Response;
import io.sealgate.gateway.s3.sse.CustomerKey;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The store in memory does not seal, so what it holds is what lies beneath the sealing. */
class EncryptionTest extends ServerFixture {
  private static final String SSE = "x-amz-server-side-encryption";
  private static final byte[] KEY = random(32);
  private static final byte[] OTHER_KEY = Arrays.copyOf(random(33), 32);

  @Test
  void aKmsKeyIdIsRecordedAndTheBucketsIsTheDefault() throws Exception {
    send(
        request("PUT /bucket/named")
            .header(SSE, "aws:kms")
            .header(SSE + "-aws-kms-key-id", "mine")
            .body("x"));
    configure("encryption", Documents.BY_SUBRESOURCE.get("encryption"));
    put("/bucket/default", "x");
    send(
        request("PUT /bucket/plain")
            .header(SSE, "AES256")
            .header("x-amz-copy-source", "bucket/named"));

    assertThat(send("HEAD /bucket/named").headers())
        .containsEntry(SSE, "aws:kms")
        .containsEntry(SSE + "-aws-kms-key-id", "mine")
        .containsEntry("etag", etag(new byte[] {'x'}));
    assertThat(send("HEAD /bucket/default").headers())
        .containsEntry(SSE + "-aws-kms-key-id", "payroll")
        .containsEntry(SSE + "-bucket-key-enabled", "true");
    assertThat(send("HEAD /bucket/plain").headers())
        .containsEntry(SSE, "AES256")
        .doesNotContainKey(SSE + "-aws-kms-key-id");
    assertThat(send(request("PUT /bucket/k").header(SSE + "-aws-kms-key-id", "mine")).outcome())
        .isEqualTo("400 InvalidArgument");
    assertThat(send(keyed("PUT /bucket/k", KEY).header(SSE, "AES256")).outcome())
        .isEqualTo("400 InvalidArgument");
  }

  @Test
  void nothingThatIsStoredTellsOfTheContentOrTheKey() throws Exception {
    byte[] content = random(100_000);
    String sha256 = base64(digest("SHA-256", content));
    for (String key : List.of("a", "b")) {
      send(keyed("PUT /bucket/" + key, KEY).header("x-amz-checksum-sha256", sha256).body(content));
    }

    ObjectEntry stored = store.lookup("bucket", "a").getObject();
    assertThat(stored.getRoot().size()).isEqualTo(content.length);
    assertThat(stored.getRoot()).isNotEqualTo(store.lookup("bucket", "b").getObject().getRoot());
    assertThat(stored.toByteString().toString(ISO_8859_1))
        .doesNotContain(
            new String(content, 5000, 16, ISO_8859_1),
            new String(KEY, ISO_8859_1),
            base64(KEY),
            base64(digest("MD5", KEY)),
            sha256,
            etag(content).substring(1, 33));
    Response read = send(keyed("GET /bucket/a", KEY).header("x-amz-checksum-mode", "ENABLED"));
    assertThat(read.body()).isEqualTo(content);
    assertThat(read.headers())
        .containsEntry("x-amz-checksum-sha256", sha256)
        .containsEntry(SSE + "-customer-algorithm", "AES256")
        .doesNotContainKey(SSE);
  }

  @Test
  void everyWayToReadNeedsTheVeryKey() throws Exception {
    send(keyed("PUT /bucket/k", KEY).body("secret"));
    put("/bucket/plain", "x");

    for (String line :
        List.of(
            "GET /bucket/k",
            "HEAD /bucket/k",
            "GET /bucket/k?attributes",
            "GET /bucket?sealgate-salvage=0&x-file=k")) {
      assertThat(send(request(line).header("x-amz-object-attributes", "ETag")).status())
          .as(line)
          .isEqualTo(400);
      assertThat(send(keyed(line, OTHER_KEY).header("x-amz-object-attributes", "ETag")).status())
          .as(line)
          .isEqualTo(400);
    }
    assertThat(send(request("PUT /bucket/copy").header("x-amz-copy-source", "bucket/k")).status())
        .isEqualTo(400);
    assertThat(send(keyed("GET /bucket/plain", KEY)).status()).isEqualTo(400);
  }

  @Test
  void anyRangeOfUnalignedPartsOpensAndACopyCanChangeTheKey() throws Exception {
    int first = (5 << 20) + 7;
    byte[] content = random(first + 1001);
    String target =
        "/bucket/k?uploadId="
            + send(keyed("POST /bucket/k?uploads", KEY)
                    .header("x-amz-checksum-algorithm", "SHA256"))
                .element("UploadId");
    assertThat(send(request("PUT " + target + "&partNumber=1")).status()).isEqualTo(400);
    byte[] last = Arrays.copyOfRange(content, first, content.length);
    String completion =
        "<CompleteMultipartUpload>"
            + part(target, 2, Arrays.copyOf(content, first))
            + part(target, 5, last)
            + "</CompleteMultipartUpload>";
    assertThat(send(request("POST " + target).body(completion)).status())
        .as("a checksum needs the key")
        .isEqualTo(400);
    String checksum = send(keyed("POST " + target, KEY).body(completion)).element("ChecksumSHA256");

    for (int from : List.of(0, 15, 17, first - 1, first, first + 9)) {
      assertThat(
              send(keyed("GET /bucket/k", KEY)
                      .header("Range", "bytes=" + from + "-" + (from + 899)))
                  .body())
          .as("from %s", from)
          .isEqualTo(Arrays.copyOfRange(content, from, from + 900));
    }
    assertThat(
            send(keyed("GET /bucket/k?attributes", KEY)
                    .header("x-amz-object-attributes", "Checksum,ObjectParts")
                    .header("x-amz-part-number-marker", "2"))
                .text())
        .contains(
            checksum,
            "<PartsCount>2<",
            "<Part><PartNumber>5</PartNumber><Size>1001</Size><ChecksumSHA256>"
                + base64(digest("SHA-256", last)))
        .containsOnlyOnce("<Part>");
    send(
        withKey(
            keyed("PUT /bucket/k", OTHER_KEY).header("x-amz-copy-source", "bucket/k"),
            CustomerKey.SOURCE_PREFIX,
            KEY));
    assertThat(send(keyed("GET /bucket/k", OTHER_KEY)).body()).isEqualTo(content);
  }

  @Test
  void aPartThatIsSentAgainGetsANewKeystream() throws Exception {
    String upload = send(keyed("POST /bucket/k?uploads", KEY)).element("UploadId");
    Set<ByteString> stored = new HashSet<>();
    for (int attempt = 0; attempt < 2; attempt++) {
      send(keyed("PUT /bucket/k?partNumber=1&uploadId=" + upload, KEY).body(new byte[32]));
      stored.add(
          store
              .bucket(store.lookup("bucket", "").getVolume().getId())
              .uploads()
              .get(upload)
              .parts()
              .get(1)
              .getRoot());
    }
    assertThat(stored).hasSize(2);
  }

  @Test
  void aKeyMayCrossANetworkOnlyUnderTls() throws Exception {
    HttpHeaders headers = new DefaultHttpHeaders();
    keyed("GET /bucket/k", KEY).sign().headers().forEach(headers::set);
    S3Request request = S3Request.parse(HttpMethod.GET, "/bucket/k", headers, List.of());
    InetAddress remote = InetAddress.getByAddress(new byte[] {(byte) 192, 0, 2, 1});

    assertThat(CustomerKey.of(request, CustomerKey.PREFIX, new Peer(remote, "1.3"))).isNotNull();
    assertThatThrownBy(() -> CustomerKey.of(request, CustomerKey.PREFIX, new Peer(remote, "")))
        .isInstanceOfSatisfying(
            S3Exception.class, refused -> assertThat(refused.sentence()).contains("HTTPS"));
  }

  private String part(String target, int number, byte[] content) throws Exception {
    Map<String, String> headers =
        send(keyed("PUT " + target + "&partNumber=" + number, KEY).body(content)).headers();
    return "<Part><PartNumber>%s</PartNumber><ETag>%s</ETag><ChecksumSHA256>%s</ChecksumSHA256></Part>"
        .formatted(number, headers.get("etag"), headers.get("x-amz-checksum-sha256"));
  }

  private static RawRequest keyed(String line, byte[] key) throws Exception {
    return withKey(request(line), CustomerKey.PREFIX, key);
  }

  private static RawRequest withKey(RawRequest request, String prefix, byte[] key)
      throws Exception {
    return request
        .header(prefix + "algorithm", "AES256")
        .header(prefix + "key", base64(key))
        .header(prefix + "key-MD5", base64(digest("MD5", key)));
  }
}
