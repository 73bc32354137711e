package io.sealgate.it;

import static io.sealgate.it.harness.Content.KIB;
import static io.sealgate.it.harness.Failures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Admin;
import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.BucketVersioningStatus;
import software.amazon.awssdk.services.s3.model.DeleteMarkerEntry;
import software.amazon.awssdk.services.s3.model.DeleteObjectResponse;
import software.amazon.awssdk.services.s3.model.ExpirationStatus;
import software.amazon.awssdk.services.s3.model.LifecycleRule;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.ObjectLockMode;
import software.amazon.awssdk.services.s3.model.ObjectVersion;
import software.amazon.awssdk.services.s3.model.S3Error;
import software.amazon.awssdk.utils.Md5Utils;
import tools.jackson.databind.JsonNode;

/** Versions, locks, lifecycle rules and quotas, from an S3 client down to the backend. */
@ExtendWith(Deployments.class)
class VersionsIT {
  private static final String CUSTOMER_KEY =
      Base64.getEncoder().encodeToString(Content.RANDOM.bytes(32, 1));
  private static final String CUSTOMER_KEY_MD5 =
      Md5Utils.md5AsBase64(Base64.getDecoder().decode(CUSTOMER_KEY));

  private final Deployment deployment;
  private final Admin admin;

  VersionsIT(Deployment deployment) {
    this.deployment = deployment;
    this.admin = deployment.admin();
  }

  @Test
  void aDeleteHidesAnObjectUntilItsMarkerIsRemoved() {
    try (Bucket bucket = deployment.endpoint().bucket("versions").create()) {
      S3Client s3 = bucket.s3();
      bucket.put("k", bytes(0));
      setVersioning(bucket, BucketVersioningStatus.ENABLED);
      String first = put(bucket, "k", bytes(1));

      DeleteObjectResponse marker = s3.deleteObject(r -> r.bucket("versions").key("k"));

      assertThat(marker.deleteMarker()).isTrue();
      assertThat(bucket.keys()).isEmpty();
      assertRefused(404, "NoSuchKey", () -> bucket.get("k"));
      assertRefused(405, "MethodNotAllowed", () -> get(bucket, "k", marker.versionId()));
      assertRefused(409, "BucketNotEmpty", () -> s3.deleteBucket(r -> r.bucket("versions")));
      var listing = s3.listObjectVersionsPaginator(r -> r.bucket("versions").maxKeys(1));
      assertThat(listing.versions()).map(ObjectVersion::versionId).containsExactly(first, "null");
      assertThat(listing.deleteMarkers()).map(DeleteMarkerEntry::isLatest).containsExactly(true);

      s3.deleteObject(r -> r.bucket("versions").key("k").versionId(marker.versionId()));
      bucket.assertHolds("k", bytes(1));
      setVersioning(bucket, BucketVersioningStatus.SUSPENDED);
      s3.copyObject(r ->
          r.sourceBucket("versions")
              .sourceKey("k")
              .sourceVersionId(first)
              .destinationBucket("versions")
              .destinationKey("k"));
      assertThat(listing.versions()).map(ObjectVersion::versionId).containsExactly("null", first);
      assertThat(get(bucket, "k", "null")).isEqualTo(bytes(1));
    }
  }

  @Test
  void lockedAndOlderVersionsOutliveANewKeyAndCollectionAndAreScrubbed() throws IOException {
    try (Bucket bucket = deployment.endpoint().bucket("locked")) {
      S3Client s3 = bucket.s3();
      s3.createBucket(r -> r.bucket("locked").objectLockEnabledForBucket(true));
      String locked =
          s3.putObject(
                  r ->
                      r.bucket("locked")
                          .key("k")
                          .objectLockMode(ObjectLockMode.COMPLIANCE)
                          .objectLockRetainUntilDate(Instant.now().plusSeconds(86_400)),
                  RequestBody.fromBytes(bytes(0)))
              .versionId();
      List<Path> oldBlobs = deployment.blobsOf("locked", "k");
      String keyed =
          s3.putObject(
                  r ->
                      r.bucket("locked")
                          .key("k")
                          .sseCustomerAlgorithm("AES256")
                          .sseCustomerKey(CUSTOMER_KEY)
                          .sseCustomerKeyMD5(CUSTOMER_KEY_MD5),
                  RequestBody.fromBytes(bytes(1)))
              .versionId();
      bucket.delete("k");
      ObjectIdentifier target = ObjectIdentifier.builder().key("k").versionId(locked).build();
      assertThat(
              s3.deleteObjects(r ->
                      r.bucket("locked")
                          .bypassGovernanceRetention(true)
                          .delete(d -> d.objects(target)))
                  .errors())
          .map(S3Error::code)
          .containsExactly("AccessDenied");
      assertThat(deployment.sealgate("volume", "delete", "locked", "--force").err())
          .contains("retention");

      deployment.sealgate("key", "rotate", "locked", "--mode", "now", "--wait").succeeded();
      awaitFreed(oldBlobs);

      assertThat(get(bucket, "k", locked)).isEqualTo(bytes(0));
      assertThat(s3.headObject(r -> r.bucket("locked").key("k").versionId(locked)).objectLockMode())
          .isEqualTo(ObjectLockMode.COMPLIANCE);
      assertThat(
              s3.getObjectAsBytes(r ->
                      r.bucket("locked")
                          .key("k")
                          .versionId(keyed)
                          .sseCustomerAlgorithm("AES256")
                          .sseCustomerKey(CUSTOMER_KEY)
                          .sseCustomerKeyMD5(CUSTOMER_KEY_MD5))
                  .asByteArray())
          .isEqualTo(bytes(1));
      assertScrubNames(bucket, locked);
    }
  }

  @Test
  void aRuleFreesTheSpaceThatAQuotaNeeds() {
    try (Bucket bucket = deployment.endpoint().bucket("expiring").create()) {
      admin.patch("/volumes/expiring", Map.of("quotaBytes", 500 * KIB));
      bucket.put("logs/old", bytes(0));
      List<Path> blobs = deployment.blobsOf("expiring", "logs/old");
      assertRefused(403, "QuotaExceeded", () -> bucket.put("new", bytes(1)));

      LifecycleRule rule =
          LifecycleRule.builder()
              .status(ExpirationStatus.ENABLED)
              .filter(f -> f.prefix("logs/"))
              .expiration(e -> e.date(Instant.parse("2020-01-01T00:00:00Z")))
              .build();
      bucket
          .s3()
          .putBucketLifecycleConfiguration(
              r -> r.bucket("expiring").lifecycleConfiguration(c -> c.rules(rule)));

      Wait.until("the object has expired", () -> bucket.keys().isEmpty());
      awaitFreed(blobs);
      bucket.put("new", bytes(1));
      assertThat(bucket.keys()).containsExactly("new");
    }
  }

  /** Damages the key's oldest version, which is the last that a scrub comes to. */
  private void assertScrubNames(Bucket bucket, String version) throws IOException {
    Path blob = deployment.blobsOf(bucket.name(), "k").getLast();
    byte[] stored = Files.readAllBytes(blob);
    byte[] flipped = stored.clone();
    flipped[100 * KIB] ^= 1;
    Files.write(blob, flipped);

    assertThat(
            deployment.sealgate("volume", "scrub", bucket.name(), "--json").json().get("damaged"))
        .map(JsonNode::asString)
        .containsExactly("k");
    assertThat(admin.events(bucket.name()))
        .singleElement()
        .asString()
        .contains("in the version " + version);
    Files.write(blob, stored);
  }

  /** A checkpoint follows each change of a bucket's settings, and may have pinned them. */
  private void awaitFreed(List<Path> blobs) {
    admin.dropCheckpoints();
    Garbage.awaitFreed(blobs);
  }

  private static byte[] bytes(int seed) {
    return Content.RANDOM.bytes(300 * KIB, seed);
  }

  private static void setVersioning(Bucket bucket, BucketVersioningStatus status) {
    bucket
        .s3()
        .putBucketVersioning(
            r -> r.bucket(bucket.name()).versioningConfiguration(c -> c.status(status)));
  }

  private static String put(Bucket bucket, String key, byte[] content) {
    return bucket
        .s3()
        .putObject(r -> r.bucket(bucket.name()).key(key), RequestBody.fromBytes(content))
        .versionId();
  }

  private static byte[] get(Bucket bucket, String key, String version) {
    return bucket
        .s3()
        .getObjectAsBytes(r -> r.bucket(bucket.name()).key(key).versionId(version))
        .asByteArray();
  }
}
