package io.sealgate.it;

import static io.sealgate.it.harness.Content.KIB;
import static io.sealgate.it.harness.Content.MIB;
import static io.sealgate.it.harness.Failures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.SecondGateway;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.BucketVersioningStatus;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** What one gateway acknowledged, another reads and lists at once. */
@ExtendWith(Deployments.class)
class TwoGatewaysIT {
  private static final int RACERS = 50;

  private static SecondGateway second;

  private final Deployment deployment;
  private final Bucket one;
  private final Bucket other;

  TwoGatewaysIT(Deployment deployment) {
    this.deployment = deployment;
    one = deployment.endpoint().bucket("two-" + UUID.randomUUID()).create();
    other = second.endpoint().bucket(one.name());
  }

  @BeforeAll
  static void startSecond(Deployment deployment, @TempDir Path folder) {
    second = new SecondGateway(deployment, folder);
  }

  @AfterAll
  static void stopSecond() {
    second.close();
  }

  @AfterEach
  void noEventWasRaised() {
    one.close();
    other.close();
    assertThat(deployment.admin().events(one.name())).isEmpty();
  }

  @Test
  void writesOverwritesAndDeletesShowAtOnce() {
    for (int round = 0; round < 60; round++) {
      Bucket writer = round % 2 == 0 ? one : other;
      Bucket reader = round % 2 == 0 ? other : one;
      byte[] content = Content.RANDOM.bytes(1 + round * 5 * KIB, round);
      String fresh = "new-" + round;

      writer.put("same", content);
      reader.assertHolds("same", content);
      writer.put(fresh, content);
      assertThat(reader.keys()).containsExactly(fresh, "same");
      reader.assertHoldsRange(fresh, content, content.length / 2, content.length);
      writer.delete(fresh);
      assertRefused(404, "NoSuchKey", () -> reader.get(fresh));
    }
  }

  @Test
  void uploadMayBeSpreadOverBoth() {
    byte[] content = Content.TEXT.bytes(6 * MIB, 1);
    int split = 5 * MIB + 9;
    String upload = one.startUpload("key");
    List<CompletedPart> parts =
        List.of(
            other.putPart("key", upload, 1, Arrays.copyOf(content, split)),
            one.putPart("key", upload, 2, Arrays.copyOfRange(content, split, content.length)));
    other.complete("key", upload, parts);
    one.assertHolds("key", content);
  }

  @Test
  void bucketMadeAgainUnderItsNameIsTheNewOneForBoth() {
    other.put("old", new byte[10]);
    one.delete("old");
    one.s3().deleteBucket(request -> request.bucket(one.name()));
    assertRefused(404, "NoSuchBucket", other::keys);
    one.create();
    other.put("new", new byte[20]);
    one.assertHolds("new", new byte[20]);

    one.delete("new");
    one.s3().deleteBucket(request -> request.bucket(one.name()));
    one.create();
    other.put("newer", new byte[30]);
    one.assertHolds("newer", new byte[30]);
  }

  @Test
  void exactlyOneRacerTakesALock() throws Exception {
    assertOneRacerWins();
  }

  @Test
  void withVersioningOnlyTheWinnerLeavesAVersionAndADeleteMarkerFreesTheLock() throws Exception {
    one.s3()
        .putBucketVersioning(put ->
            put.bucket(one.name())
                .versioningConfiguration(set -> set.status(BucketVersioningStatus.ENABLED)));

    assertOneRacerWins();
    one.delete("lock");
    assertOneRacerWins();

    var history = other.s3().listObjectVersions(list -> list.bucket(one.name()));
    assertThat(history.versions()).hasSize(2);
    assertThat(history.deleteMarkers()).hasSize(1);
  }

  private void assertOneRacerWins() throws Exception {
    CyclicBarrier start = new CyclicBarrier(RACERS);
    List<Callable<Boolean>> racers = new ArrayList<>();
    for (int i = 0; i < RACERS; i++) {
      int racer = i;
      racers.add(() -> {
        start.await();
        return tryLock(racer % 2 == 0 ? one : other, racer);
      });
    }

    List<Boolean> won = new ArrayList<>();
    try (ExecutorService threads = Executors.newFixedThreadPool(RACERS)) {
      for (Future<Boolean> result : threads.invokeAll(racers)) {
        won.add(result.get());
      }
    }

    assertThat(won).containsOnlyOnce(true);
    other.assertHolds("lock", new byte[] {(byte) won.indexOf(true)});
  }

  private static boolean tryLock(Bucket bucket, int racer) {
    try {
      bucket
          .s3()
          .putObject(
              put -> put.bucket(bucket.name()).key("lock").ifNoneMatch("*"),
              RequestBody.fromBytes(new byte[] {(byte) racer}));
      return true;
    } catch (S3Exception e) {
      assertThat(e.statusCode()).isEqualTo(412);
      return false;
    }
  }
}
