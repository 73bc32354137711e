package io.sealgate.it;

import static io.sealgate.it.harness.Failures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Endpoint;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import tools.jackson.databind.JsonNode;

/** A user reaches only their own volumes; the administrator reaches all. */
@ExtendWith(Deployments.class)
class AccessIT {
  private static final byte[] SECRET = Content.TEXT.bytes(1000, 1);

  private final Deployment deployment;

  AccessIT(Deployment deployment) {
    this.deployment = deployment;
  }

  @Test
  void usersAreKeptToTheirOwnVolumes() {
    try (Bucket alices = newUser("alice", true).bucket("of-alice").create();
        Bucket bobs = newUser("bob", true).bucket("of-bob").create();
        Bucket asAdministrator = deployment.endpoint().bucket(alices.name())) {
      alices.put("secret", SECRET);
      String upload = alices.startUpload("open");
      CompletedPart part = alices.putPart("open", upload, 1, SECRET);
      bobs.put("own", new byte[1]);
      String bobsUpload = bobs.startUpload("stolen");
      S3Client bob = bobs.s3();
      Bucket asBob = new Bucket(bob, alices.name());

      List<ThrowingCallable> attempts =
          List.of(
              asBob::keys,
              () -> asBob.get("secret"),
              () -> asBob.get("absent"),
              () -> asBob.put("secret", new byte[1]),
              () -> asBob.delete("secret"),
              () -> asBob.copy("secret", bobs.name(), "stolen"),
              () -> bobs.copy("own", alices.name(), "secret"),
              () -> asBob.startUpload("secret"),
              () -> asBob.putPart("open", upload, 1, new byte[1]),
              () -> asBob.complete("open", upload, List.of(part)),
              () -> bob.listMultipartUploads(r -> r.bucket(alices.name())),
              () -> bob.listParts(r -> r.bucket(alices.name()).key("open").uploadId(upload)),
              () ->
                  bob.abortMultipartUpload(r -> r.bucket("of-alice").key("open").uploadId(upload)),
              () ->
                  bob.uploadPartCopy(r ->
                      r.sourceBucket(alices.name())
                          .sourceKey("secret")
                          .destinationBucket(bobs.name())
                          .destinationKey("stolen")
                          .uploadId(bobsUpload)
                          .partNumber(1)),
              () ->
                  bob.deleteObjects(
                      r -> r.bucket(alices.name()).delete(d -> d.objects(o -> o.key("secret")))),
              () -> bob.deleteBucket(r -> r.bucket(alices.name())));
      assertThat(attempts).allSatisfy(attempt -> assertRefused(403, "AccessDenied", attempt));
      assertRefused(409, "BucketAlreadyExists", asBob::create);
      assertRefused(404, "NoSuchUpload", () -> bobs.complete("open", upload, List.of(part)));

      assertThat(bob.listBuckets().buckets()).extracting(b -> b.name()).containsExactly("of-bob");
      assertThat(bobs.keys()).containsExactly("own");
      alices.assertHolds("secret", SECRET);
      asAdministrator.assertHolds("secret", SECRET);
    }
  }

  @Test
  void userWhoMayNotCreateVolumesCanBeGivenOne() {
    try (Bucket carols = newUser("carol", false).bucket("of-carol")) {
      assertRefused(403, "AccessDenied", carols::create);
      deployment.admin().post("/volumes", Map.of("name", carols.name(), "owner", "carol"));
      carols.put("key", SECRET);
      carols.assertHolds("key", SECRET);
    }
  }

  private Endpoint newUser(String name, boolean canCreateVolumes) {
    deployment.admin().post("/users", Map.of("name", name, "canCreateVolumes", canCreateVolumes));
    JsonNode key = deployment.json("access-key", "create", name);
    return new Endpoint(
        deployment.endpoint().url(),
        key.get("accessKeyId").asString(),
        key.get("secretAccessKey").asString());
  }
}
