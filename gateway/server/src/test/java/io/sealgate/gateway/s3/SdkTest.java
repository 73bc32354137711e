package io.sealgate.gateway.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import javax.net.ssl.TrustManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.ResponseBytes;
import software.amazon.awssdk.core.async.AsyncRequestBody;
import software.amazon.awssdk.core.async.AsyncResponseTransformer;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.http.nio.netty.NettyNioAsyncHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3AsyncClient;
import software.amazon.awssdk.services.s3.S3BaseClientBuilder;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.AccessControlPolicy;
import software.amazon.awssdk.services.s3.model.Bucket;
import software.amazon.awssdk.services.s3.model.BucketAlreadyOwnedByYouException;
import software.amazon.awssdk.services.s3.model.ChecksumAlgorithm;
import software.amazon.awssdk.services.s3.model.ChecksumMode;
import software.amazon.awssdk.services.s3.model.ChecksumType;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.DeletedObject;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.NoSuchBucketException;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.ObjectVersion;
import software.amazon.awssdk.services.s3.model.Part;
import software.amazon.awssdk.services.s3.model.Permission;
import software.amazon.awssdk.services.s3.model.S3Object;
import software.amazon.awssdk.services.s3.model.ServerSideEncryption;

/** The AWS SDK as it comes. It signs, frames and checks differently by scheme and by client. */
@ParameterizedClass(name = "TLS {0}")
@ValueSource(booleans = {false, true})
class SdkTest extends ServerFixture {
  private static final String BUCKET = "bucket";
  private static final int PART_BYTES = (5 << 20) + 1;

  /** In the order of their bytes. */
  private static final List<String> KEYS =
      List.of(
          " a b ",
          "%41+&=*?#<\">'",
          "a/../b//c",
          "dir",
          "dir-2/x",
          "dir/",
          "dir/x",
          "line\r\n\t",
          "é€",
          "😀".repeat(256));

  @Parameter boolean tls;
  private S3Client s3;

  @Override
  boolean tls() {
    return tls;
  }

  @BeforeEach
  void openClient() throws Exception {
    Apache5HttpClient.Builder http = Apache5HttpClient.builder();
    if (tls) {
      TrustManager[] trust = certificate.trustManagers();
      http.tlsTrustManagersProvider(() -> trust);
    }
    s3 = configured(S3Client.builder()).httpClientBuilder(http).build();
  }

  @AfterEach
  void closeClient() {
    s3.close();
  }

  @Test
  void managesBuckets() {
    s3.createBucket(b -> b.bucket("second"));
    assertThatThrownBy(() -> s3.createBucket(b -> b.bucket("second")))
        .isInstanceOf(BucketAlreadyOwnedByYouException.class);
    assertThat(s3.headBucket(b -> b.bucket("second")).bucketRegion()).isEqualTo("us-east-1");
    assertThat(s3.getBucketLocation(b -> b.bucket("second")).locationConstraintAsString())
        .isEmpty();
    assertThat(s3.listBucketsPaginator(b -> b.maxBuckets(1)).buckets())
        .extracting(Bucket::name)
        .containsExactly("bucket", "second");

    s3.putObject(b -> b.bucket("second").key("k"), RequestBody.empty());
    assertThatThrownBy(() -> s3.deleteBucket(b -> b.bucket("second"))).hasMessageContaining("409");
    s3.deleteObject(b -> b.bucket("second").key("k"));
    s3.deleteBucket(b -> b.bucket("second"));
    assertThatThrownBy(() -> s3.headBucket(b -> b.bucket("second")))
        .isInstanceOf(NoSuchBucketException.class);
  }

  @Test
  void storesEverySizeWithItsHeaders() throws Exception {
    for (int size : new int[] {0, 1, 65_535, 65_536, 65_537, 262_144, 3_000_001}) {
      byte[] content = random(size);
      var put =
          s3.putObject(
              b ->
                  b.bucket(BUCKET)
                      .key("k")
                      .contentType("text/plain; charset=utf-8")
                      .contentEncoding("gzip")
                      .cacheControl("no-cache")
                      .metadata(Map.of("Mixed-Case", "two  spaces")),
              RequestBody.fromBytes(content));
      ResponseBytes<GetObjectResponse> got = get("k");

      assertThat(got.asByteArray()).isEqualTo(content);
      assertThat(got.response().eTag()).isEqualTo(put.eTag()).isEqualTo(etag(content));
      assertThat(got.response().checksumCRC32()).isNotNull().isEqualTo(put.checksumCRC32());
      assertThat(got.response().metadata()).isEqualTo(Map.of("mixed-case", "two  spaces"));
      assertThat(got.response().contentType()).isEqualTo("text/plain; charset=utf-8");
      assertThat(got.response().contentEncoding()).isEqualTo("gzip");
      assertThat(got.response().cacheControl()).isEqualTo("no-cache");
      assertThat(got.response().lastModified()).isEqualTo(MemoryStore.NOW);
      assertThat(s3.headObject(b -> b.bucket(BUCKET).key("k")).contentLength()).isEqualTo(size);
    }
  }

  private S3AsyncClient asyncClient(boolean multipart) throws Exception {
    NettyNioAsyncHttpClient.Builder http = NettyNioAsyncHttpClient.builder();
    if (tls) {
      TrustManager[] trust = certificate.trustManagers();
      http.tlsTrustManagersProvider(() -> trust);
    }
    return configured(S3AsyncClient.builder())
        .httpClientBuilder(http)
        .multipartEnabled(multipart)
        .build();
  }

  /** The SDK's multipart downloader often never completes on an empty body; this is its request. */
  @Test
  void theAsyncClientUploadsAnEmptyObjectAndDownloadsItsOnlyPart() throws Exception {
    try (S3AsyncClient multipart = asyncClient(true);
        S3AsyncClient plain = asyncClient(false)) {
      multipart
          .putObject(b -> b.bucket(BUCKET).key("k"), AsyncRequestBody.fromBytes(new byte[0]))
          .get();
      assertThat(
              plain
                  .getObject(
                      b -> b.bucket(BUCKET).key("k").partNumber(1),
                      AsyncResponseTransformer.toBytes())
                  .get()
                  .asByteArray())
          .isEmpty();
    }
  }

  @Test
  void theAsyncClientUploadsAndDownloadsInParts() throws Exception {
    try (S3AsyncClient async = asyncClient(true)) {
      for (int size : new int[] {200_000, 17 << 20}) {
        byte[] content = random(size);
        async.putObject(b -> b.bucket(BUCKET).key("k"), AsyncRequestBody.fromBytes(content)).get();
        assertThat(
                async
                    .getObject(b -> b.bucket(BUCKET).key("k"), AsyncResponseTransformer.toBytes())
                    .get()
                    .asByteArray())
            .isEqualTo(content);
      }
      assertThat(get("k").response().eTag()).endsWith("-3\"");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"CRC32", "CRC32C", "SHA1", "SHA256"})
  void keepsTheChecksumThatTheClientChose(String algorithm) {
    byte[] content = random(200_000);
    var put =
        s3.putObject(
            b -> b.bucket(BUCKET).key("k").checksumAlgorithm(algorithm),
            RequestBody.fromBytes(content));
    assertThat(get("k").response().getValueForField("Checksum" + algorithm, String.class))
        .isPresent()
        .isEqualTo(put.getValueForField("Checksum" + algorithm, String.class));

    var range =
        s3.getObjectAsBytes(
            b -> b.bucket(BUCKET).key("k").range("bytes=5-9").checksumMode(ChecksumMode.ENABLED));
    assertThat(range.asByteArray()).isEqualTo(Arrays.copyOfRange(content, 5, 10));
    assertThat(range.response().checksumType()).isNull();
  }

  @Test
  void awkwardKeysAreStoredCopiedListedAndDeleted() {
    s3.createBucket(b -> b.bucket("second"));
    for (String key : KEYS) {
      s3.putObject(b -> b.bucket("second").key(key), RequestBody.fromString(key));
      s3.copyObject(b ->
          b.sourceBucket("second").sourceKey(key).destinationBucket(BUCKET).destinationKey(key));
      assertThat(get(key).asUtf8String()).isEqualTo(key);
    }
    for (EncodingType encoding : new EncodingType[] {null, EncodingType.URL}) {
      assertThat(
              s3.listObjectsV2Paginator(b -> b.bucket(BUCKET).maxKeys(3).encodingType(encoding))
                  .contents())
          .extracting(S3Object::key)
          .isEqualTo(KEYS);
      assertThat(
              s3.listObjectVersionsPaginator(
                      b -> b.bucket(BUCKET).maxKeys(3).encodingType(encoding))
                  .versions())
          .allMatch(version -> version.versionId().equals("null"))
          .extracting(ObjectVersion::key)
          .isEqualTo(KEYS);
    }
    List<ObjectIdentifier> all =
        KEYS.stream()
            .map(key -> ObjectIdentifier.builder().key(key).versionId("null").build())
            .toList();
    assertThat(s3.deleteObjects(b -> b.bucket(BUCKET).delete(d -> d.objects(all))).deleted())
        .extracting(DeletedObject::key)
        .isEqualTo(KEYS);
    assertThat(s3.listObjectsV2(b -> b.bucket(BUCKET)).keyCount()).isZero();
  }

  @Test
  void pagesVersionOneListingsWithADelimiter() {
    for (String key : List.of("p/a", "p/b/1", "p/b/2", "p/c", "q")) {
      s3.putObject(b -> b.bucket(BUCKET).key(key), RequestBody.fromString(key));
    }
    var first = s3.listObjects(b -> b.bucket(BUCKET).prefix("p/").delimiter("/").maxKeys(2));
    assertThat(first.contents()).extracting(S3Object::key).containsExactly("p/a");
    assertThat(first.contents().getFirst().lastModified()).isEqualTo(MemoryStore.NOW);
    assertThat(first.commonPrefixes()).extracting(CommonPrefix::prefix).containsExactly("p/b/");
    assertThat(first.isTruncated()).isTrue();

    var second =
        s3.listObjects(
            b -> b.bucket(BUCKET).prefix("p/").delimiter("/").marker(first.nextMarker()));
    assertThat(second.contents()).extracting(S3Object::key).containsExactly("p/c");
    assertThat(second.commonPrefixes()).isEmpty();
    assertThat(second.isTruncated()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"COMPOSITE", "FULL_OBJECT"})
  void joinsUploadedAndCopiedParts(String type) throws Exception {
    byte[] content = random(PART_BYTES + 1000);
    byte[] head = Arrays.copyOf(content, PART_BYTES);
    byte[] tail = Arrays.copyOfRange(content, PART_BYTES, content.length);
    String wholeCrc =
        s3.putObject(b -> b.bucket(BUCKET).key("source"), RequestBody.fromBytes(content))
            .checksumCRC32();
    String id =
        s3.createMultipartUpload(b ->
                b.bucket(BUCKET)
                    .key("k")
                    .metadata(Map.of("a", "b"))
                    .checksumAlgorithm(ChecksumAlgorithm.CRC32)
                    .checksumType(type))
            .uploadId();
    var copied =
        s3.uploadPartCopy(b ->
                b.sourceBucket(BUCKET)
                    .sourceKey("source")
                    .destinationBucket(BUCKET)
                    .destinationKey("k")
                    .uploadId(id)
                    .partNumber(10_000)
                    .copySourceRange("bytes=" + PART_BYTES + "-" + (content.length - 1)))
            .copyPartResult();
    var uploaded =
        s3.uploadPart(
            b -> b.bucket(BUCKET).key("k").uploadId(id).partNumber(2), RequestBody.fromBytes(head));
    assertThat(
            s3.listPartsPaginator(b -> b.bucket(BUCKET).key("k").uploadId(id).maxParts(1)).parts())
        .extracting(Part::eTag)
        .containsExactly(etag(head), etag(tail));

    List<CompletedPart> parts =
        List.of(
            CompletedPart.builder()
                .partNumber(2)
                .eTag(uploaded.eTag())
                .checksumCRC32(uploaded.checksumCRC32())
                .build(),
            CompletedPart.builder()
                .partNumber(10_000)
                .eTag(copied.eTag())
                .checksumCRC32(copied.checksumCRC32())
                .build());
    var done =
        s3.completeMultipartUpload(
            b -> b.bucket(BUCKET).key("k").uploadId(id).multipartUpload(m -> m.parts(parts)));

    byte[] md5s = ByteBuffer.allocate(32).put(digest("MD5", head)).put(digest("MD5", tail)).array();
    CRC32 ofParts = new CRC32();
    parts.forEach(part -> ofParts.update(Base64.getDecoder().decode(part.checksumCRC32())));
    String composite =
        base64(ByteBuffer.allocate(4).putInt((int) ofParts.getValue()).array()) + "-2";
    ResponseBytes<GetObjectResponse> got = get("k");
    assertThat(got.asByteArray()).isEqualTo(content);
    assertThat(got.response().eTag())
        .isEqualTo(done.eTag())
        .isEqualTo(etag(md5s).substring(0, 33) + "-2\"");
    assertThat(got.response().checksumCRC32())
        .isEqualTo(done.checksumCRC32())
        .isEqualTo(type.equals("COMPOSITE") ? composite : wholeCrc);
    assertThat(got.response().checksumType()).isEqualTo(ChecksumType.valueOf(type));
    assertThat(got.response().metadata()).isEqualTo(Map.of("a", "b"));
    var second = s3.getObjectAsBytes(b -> b.bucket(BUCKET).key("k").partNumber(2));
    assertThat(second.asByteArray()).isEqualTo(tail);
    assertThat(second.response().partsCount()).isEqualTo(2);
  }

  @Test
  void listsAndAbortsUploads() {
    List<String> ids =
        Stream.of("a", "a", "b")
            .map(key -> s3.createMultipartUpload(b -> b.bucket(BUCKET).key(key)).uploadId())
            .toList();
    assertThat(s3.listMultipartUploadsPaginator(b -> b.bucket(BUCKET).maxUploads(1)).uploads())
        .extracting(MultipartUpload::uploadId)
        .isEqualTo(ids);
    s3.abortMultipartUpload(b -> b.bucket(BUCKET).key("a").uploadId(ids.getFirst()));
    assertThat(s3.listMultipartUploads(b -> b.bucket(BUCKET)).uploads()).hasSize(2);
  }

  @Test
  void answersProbesAndTakesItsOwnAclBack() {
    s3.putObject(b -> b.bucket(BUCKET).key("k"), RequestBody.empty());
    assertThat(s3.getObjectTagging(b -> b.bucket(BUCKET).key("k")).tagSet()).isEmpty();
    assertThat(s3.getBucketVersioning(b -> b.bucket(BUCKET)).status()).isNull();
    assertThat(
            s3.getBucketEncryption(b -> b.bucket(BUCKET))
                .serverSideEncryptionConfiguration()
                .rules()
                .getFirst()
                .applyServerSideEncryptionByDefault()
                .sseAlgorithm())
        .isEqualTo(ServerSideEncryption.AES256);
    var acl = s3.getObjectAcl(b -> b.bucket(BUCKET).key("k"));
    assertThat(acl.grants().getFirst().grantee().id()).isEqualTo("admin");
    assertThat(acl.grants().getFirst().permission()).isEqualTo(Permission.FULL_CONTROL);
    AccessControlPolicy same =
        AccessControlPolicy.builder().owner(acl.owner()).grants(acl.grants()).build();
    assertThat(
            s3.putObjectAcl(b -> b.bucket(BUCKET).key("k").accessControlPolicy(same))
                .sdkHttpResponse()
                .statusCode())
        .isEqualTo(200);
  }

  private ResponseBytes<GetObjectResponse> get(String key) {
    return s3.getObjectAsBytes(b -> b.bucket(BUCKET).key(key).checksumMode(ChecksumMode.ENABLED));
  }

  private <B extends S3BaseClientBuilder<B, ?>> B configured(B builder) {
    return builder
        .endpointOverride(URI.create((tls ? "https" : "http") + "://127.0.0.1:" + server.port()))
        .region(Region.EU_WEST_1)
        .credentialsProvider(
            StaticCredentialsProvider.create(
                AwsBasicCredentials.create("admin", MemoryCatalog.SECRET)))
        .forcePathStyle(true)
        .overrideConfiguration(c -> c.retryStrategy(r -> r.maxAttempts(1)));
  }
}
