package io.sealgate.it;

import static io.sealgate.it.Garbage.awaitCollection;
import static io.sealgate.it.Garbage.awaitFreed;
import static io.sealgate.it.harness.Content.KIB;
import static io.sealgate.it.harness.Content.MIB;
import static io.sealgate.it.harness.Failures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Wait;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/** Blobs are freed once nothing refers to them, and not before. */
@ExtendWith(Deployments.class)
class GarbageIT {
  private static final byte[] FIRST = Content.RANDOM.bytes(300 * KIB, 1);
  private static final byte[] SECOND = Content.TEXT.bytes(300 * KIB, 2);

  private final Deployment deployment;
  private final Bucket bucket;

  GarbageIT(Deployment deployment) {
    this.deployment = deployment;
    this.bucket = deployment.endpoint().bucket("garbage-" + UUID.randomUUID()).create();
  }

  @AfterEach
  void noEventWasRaised() {
    bucket.close();
    assertThat(deployment.admin().events(bucket.name())).isEmpty();
  }

  @Test
  void overwriteFreesTheOldBlobAndDeleteTheNew() {
    List<Path> first = deployment.blobsAddedBy(() -> bucket.put("key", FIRST));
    List<Path> second = deployment.blobsAddedBy(() -> bucket.put("key", SECOND));
    awaitFreed(first);
    bucket.assertHolds("key", SECOND);
    bucket.delete("key");
    awaitFreed(second);
  }

  @Test
  void copyKeepsItsSourcesBlobs() {
    byte[] content = Content.RANDOM.bytes(6 * MIB, 3);
    List<Path> blobs =
        deployment.blobsAddedBy(() -> {
          bucket.putInParts("source", content, 5 * MIB + 1);
          bucket.copy("source", bucket.name(), "copy");
        });
    bucket.delete("source");
    awaitCollection(deployment, bucket);
    bucket.assertHolds("copy", content);
    bucket.delete("copy");
    awaitFreed(blobs);
  }

  @Test
  void deletedVolumeFreesItsBlobsButNotACopyElsewhere() {
    try (Bucket doomed = deployment.endpoint().bucket("garbage-doomed").create()) {
      List<Path> blobs =
          deployment.blobsAddedBy(() -> {
            doomed.put("key", FIRST);
            doomed.putPart("open", doomed.startUpload("open"), 1, SECOND);
          });
      doomed.copy("key", bucket.name(), "copy");
      deployment.sealgate("volume", "delete", doomed.name(), "--force").succeeded();
      awaitFreed(blobs);
    }
    bucket.assertHolds("copy", FIRST);
  }

  @Test
  void abortFreesTheParts() {
    String upload = bucket.startUpload("key");
    List<Path> parts = deployment.blobsAddedBy(() -> bucket.putPart("key", upload, 1, FIRST));
    bucket.s3().abortMultipartUpload(r -> r.bucket(bucket.name()).key("key").uploadId(upload));
    awaitFreed(parts);
  }

  @Test
  void openUploadKeepsItsPartsAndCompletionFreesThoseLeftOut() {
    String upload = bucket.startUpload("key");
    List<Path> replaced = deployment.blobsAddedBy(() -> bucket.putPart("key", upload, 1, FIRST));
    List<Path> unused = deployment.blobsAddedBy(() -> bucket.putPart("key", upload, 2, FIRST));
    CompletedPart chosen = bucket.putPart("key", upload, 1, SECOND);
    awaitFreed(replaced);
    bucket.complete("key", upload, List.of(chosen));
    awaitFreed(unused);
    bucket.assertHolds("key", SECOND);
  }

  @Test
  void refusedUploadLeavesNothing() {
    bucket.put("key", FIRST);
    SortedSet<Path> before = deployment.blobs();
    assertRefused(
        412,
        "PreconditionFailed",
        () ->
            bucket
                .s3()
                .putObject(
                    put -> put.bucket(bucket.name()).key("key").ifNoneMatch("*"),
                    RequestBody.fromBytes(SECOND)));
    Wait.untilAsserted(() -> assertThat(deployment.blobsAddedSince(before)).isEmpty());
    bucket.assertHolds("key", FIRST);
  }

  @Test
  void sharedBlobStaysUntilItsLastObjectGoes() {
    int objects = 200;
    List<Path> blobs =
        deployment.blobsAddedBy(() -> {
          try (ExecutorService threads = Executors.newFixedThreadPool(32)) {
            for (int i = 0; i < objects; i++) {
              int number = i;
              threads.execute(() -> bucket.put("small-" + number, small(number)));
            }
          }
        });
    assertThat(bucket.keys()).hasSize(objects);
    assertThat(blobs).as("blobs, of which some are shared").hasSizeLessThan(objects);

    for (int i = 0; i < objects; i += 2) {
      bucket.delete("small-" + i);
    }
    awaitCollection(deployment, bucket);
    for (int i = 1; i < objects; i += 2) {
      bucket.assertHolds("small-" + i, small(i));
    }
    bucket.keys().forEach(bucket::delete);
    awaitFreed(blobs);
  }

  private static byte[] small(int number) {
    return Content.TEXT.bytes(1000 + number, number);
  }
}
