package io.sealgate.it;

import static io.sealgate.it.harness.Content.KIB;
import static io.sealgate.it.harness.Content.MIB;
import static io.sealgate.it.harness.Content.TEXT;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Disk;
import io.sealgate.it.harness.Host;
import io.sealgate.it.harness.Service;
import io.sealgate.it.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import software.amazon.awssdk.services.s3.model.ChecksumMode;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import tools.jackson.databind.JsonNode;

/**
 * Changes the scheme and block size of a bucket and two disks while clients write, and kills the
 * gateway half way. No host is logged in to the second disk.
 */
@ExtendWith(Deployments.class)
@Tag("full")
class RewriteCrashIT {
  private static final String BUCKET = "rewritten-bucket";
  private static final String BUSY = "rewritten-busy";
  private static final String IDLE = "rewritten-idle";
  static final List<String> VOLUMES = List.of(BUCKET, BUSY, IDLE);

  private static final int DISK_BYTES = 24 * MIB;
  private static final int SMALL_OBJECTS = 40;

  /** Lets each job take a first step of 4 MiB, and then holds it for a minute. */
  private static final int CRAWL_BYTES_PER_SECOND = 64 * KIB;

  private static final Map<String, byte[]> objects = new ConcurrentHashMap<>();
  private static final Map<String, List<Object>> untouched = new HashMap<>();
  private static final Map<String, Long> integrityBytesBefore = new HashMap<>();
  private static final byte[] busyImage = TEXT.bytes(DISK_BYTES, 1);
  private static final byte[] idleImage = TEXT.bytes(DISK_BYTES, 2);

  @TempDir static Path folder;
  private static Deployment deployment;
  private static Disk.Access busyAccess;
  private static Host host;

  @BeforeAll
  static void changeUnderWritesAndCrash(Deployment shared) throws IOException {
    deployment = shared;
    try (Bucket bucket = deployment.endpoint().bucket(BUCKET)) {
      fill(bucket);
      try (Churn puts = new Churn(number -> changeAnObject(bucket, number));
          Churn writes = new Churn(RewriteCrashIT::writeToDisk)) {
        VOLUMES.forEach(RewriteCrashIT::startChange);
        for (String volume : VOLUMES) {
          Wait.until(volume + " is under way", () -> rewrite(volume).get("doneBytes").asLong() > 0);
        }
        puts.awaitMore(10);
        writes.awaitMore(10);

        VOLUMES.forEach(RewriteCrashIT::assertHalfWay);
        long pid = deployment.pid(Service.GATEWAY);
        deployment.signal(Service.GATEWAY, "KILL");
        Wait.until("the gateway runs again", () -> deployment.pid(Service.GATEWAY) != pid);

        writes.awaitMore(2);
        puts.awaitMore(2);
        VOLUMES.forEach(volume -> change(volume, Map.of("rewriteBytesPerSecond", 0)));
        for (String volume : VOLUMES) {
          Wait.until(volume + " is done", () -> isDone(volume));
        }
      }
      host.logOut();
      host.close();
      Garbage.awaitCollection(deployment, bucket);
    }
  }

  @Test
  void everyObjectHasItsBytes() {
    try (Bucket bucket = deployment.endpoint().bucket(BUCKET)) {
      assertThat(bucket.keys()).containsExactlyInAnyOrderElementsOf(objects.keySet());
      objects.forEach(bucket::assertHolds);
    }
  }

  @Test
  void etagsTimesChecksumsAndPartsAreAsTheyWere() {
    try (Bucket bucket = deployment.endpoint().bucket(BUCKET)) {
      assertThat(untouched).hasSizeGreaterThan(SMALL_OBJECTS);
      untouched.forEach((key, before) -> assertThat(describe(bucket, key)).isEqualTo(before));
    }
  }

  @Test
  void bothDisksHaveTheirBytes() throws IOException {
    new Disk(deployment, BUSY).assertHolds(image(busyImage));
    new Disk(deployment, IDLE).assertHolds(image(idleImage));
  }

  @ParameterizedTest
  @FieldSource("VOLUMES")
  void theNewSchemeIsInUseAndNothingWasDamaged(String volume) {
    // Larger blocks alone would bring it to a quarter.
    assertThat(integrityBytes(volume)).isLessThan(integrityBytesBefore.get(volume) / 6);
    assertThat(rewrite(volume).get("damagedBytes").asLong()).isZero();
    assertThat(deployment.admin().events(volume)).isEmpty();
  }

  private static void fill(Bucket bucket) throws IOException {
    deployment.admin().post("/volumes", Map.of("name", BUCKET, "blockSizeBytes", 4 * KIB));
    objects.put("a-parts", TEXT.bytes(11 * MIB, 3));
    bucket.putInParts("a-parts", objects.get("a-parts"), 5 * MIB + 1, 10 * MIB + 7);
    put(bucket, "b-large", TEXT.bytes(13 * MIB + 5, 4));
    put(bucket, "c-empty", new byte[0]);
    for (int i = 0; i < SMALL_OBJECTS; i++) {
      put(bucket, "small-" + i, TEXT.bytes(1 + 700 * i, i));
    }
    bucket.keys().forEach(key -> untouched.put(key, describe(bucket, key)));
    for (int i = 0; i < SMALL_OBJECTS; i++) {
      put(bucket, "hot-" + i, TEXT.bytes(2 * KIB, -i));
    }

    Disk busy = Disk.create(deployment, BUSY, DISK_BYTES);
    busy.copyIn(image(busyImage));
    Disk.create(deployment, IDLE, DISK_BYTES, Map.of("writeBack", true)).copyIn(image(idleImage));
    VOLUMES.forEach(volume -> integrityBytesBefore.put(volume, integrityBytes(volume)));
    busyAccess = busy.access();
    host = Host.logIn(busy);
  }

  private static void startChange(String volume) {
    JsonNode shown =
        change(
            volume,
            Map.of(
                "scheme",
                "entropy",
                "blockSizeBytes",
                16 * KIB,
                "rewriteBytesPerSecond",
                CRAWL_BYTES_PER_SECOND));
    assertThat(shown.get("scheme").asString()).isEqualTo("entropy");
  }

  private static void assertHalfWay(String volume) {
    JsonNode rewrite = rewrite(volume);
    assertThat(rewrite.get("state").asString()).as("%s", rewrite).isNotEqualTo("done");
    assertThat(rewrite.get("doneBytes").asLong())
        .isPositive()
        .isLessThan(rewrite.get("totalBytes").asLong());
  }

  /** Overwrites, deletes and copies. Each may be repeated, since the gateway will die. */
  private static void changeAnObject(Bucket bucket, int number) {
    SplittableRandom random = new SplittableRandom(number);
    String key = "hot-" + random.nextInt(SMALL_OBJECTS);
    String source = "small-" + random.nextInt(SMALL_OBJECTS);
    Wait.untilServed(() -> {
      switch (number % 3) {
        case 0 -> put(bucket, key, TEXT.bytes(3 * KIB, number));
        case 1 -> {
          bucket.delete(key);
          objects.remove(key);
        }
        default -> {
          bucket.copy(source, BUCKET, key);
          objects.put(key, objects.get(source));
        }
      }
    });
  }

  /** Writes sectors that fill neither an old block nor a new one, and reads around them. */
  private static void writeToDisk(int number) {
    int around = 8 * KIB;
    int start =
        Host.SECTOR * new SplittableRandom(number).nextInt((DISK_BYTES - around) / Host.SECTOR);
    byte[] content = TEXT.bytes(11 * Host.SECTOR, number);
    System.arraycopy(content, 0, busyImage, start + Host.SECTOR, content.length);
    Wait.until(
        "a write is acknowledged",
        () -> {
          try {
            host.write(start + Host.SECTOR, content).good();
            assertThat(host.read(start, around).good())
                .isEqualTo(Arrays.copyOfRange(busyImage, start, start + around));
            return true;
          } catch (IOException gatewayDied) {
            host.close();
            host = Host.awaitLogin(busyAccess, "first");
            return false;
          }
        });
  }

  private static void put(Bucket bucket, String key, byte[] content) {
    bucket.put(key, content);
    objects.put(key, content);
  }

  private static List<Object> describe(Bucket bucket, String key) {
    HeadObjectResponse whole =
        bucket.s3().headObject(r -> r.bucket(BUCKET).key(key).checksumMode(ChecksumMode.ENABLED));
    HeadObjectResponse part = bucket.s3().headObject(r -> r.bucket(BUCKET).key(key).partNumber(1));
    return Arrays.asList(
        whole.eTag(),
        whole.lastModified(),
        whole.contentType(),
        whole.checksumCRC32(),
        part.partsCount(),
        part.contentLength());
  }

  private static JsonNode change(String volume, Map<String, ?> settings) {
    return deployment.admin().patch("/volumes/" + volume, settings);
  }

  private static JsonNode rewrite(String volume) {
    return deployment.admin().get("/volumes/" + volume + "/rewrite");
  }

  private static boolean isDone(String volume) {
    return rewrite(volume).get("state").asString().equals("done");
  }

  private static long integrityBytes(String volume) {
    return deployment.admin().get("/volumes/" + volume + "/stats").get("integrityBytes").asLong();
  }

  private static Path image(byte[] content) throws IOException {
    return Files.write(Files.createTempFile(folder, "disk", ".img"), content);
  }
}
