package io.sealgate.it;

import static io.sealgate.it.harness.Content.KIB;
import static io.sealgate.it.harness.Content.MIB;
import static io.sealgate.it.harness.Mirrors.flipBit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.it.harness.Admin;
import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Command;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Disk;
import io.sealgate.it.harness.Folders;
import io.sealgate.it.harness.Host;
import io.sealgate.it.harness.Mirrors;
import io.sealgate.it.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.s3.model.S3Exception;
import tools.jackson.databind.JsonNode;

/** Two directories as a mirror: damage, outages and wipes on either side. */
@ExtendWith(Deployments.class)
class MirrorIT {
  private static final byte[] CONTENT = Content.RANDOM.bytes(3 * MIB + 5, 1);

  @TempDir static Path temporary;
  private static Deployment deployment;
  private static Mirrors mirrors;
  private static Path first;
  private static Path second;

  @BeforeAll
  static void start() {
    deployment = new Deployment(temporary);
    first = deployment.backend();
    second = temporary.resolve("second");
    deployment
        .flags("--backend", "file://" + first, "--backend", "file://" + second, "--grace", "1s")
        .start();
    mirrors = new Mirrors(deployment);
  }

  @AfterAll
  static void stop() {
    deployment.close();
  }

  @Test
  void aReadTakesTheOtherCopyAndMendsTheBadOneUnderEveryScheme() {
    List<Path> blobs = new ArrayList<>();
    for (String scheme : Admin.SCHEMES) {
      try (Bucket bucket = bucket("read-" + scheme, scheme)) {
        byte[] text = Content.TEXT.bytes(MIB, 2);
        bucket.put("text", text);
        bucket.put("small", new byte[100]);
        blobs.add(blobOf(bucket, "text"));
        flipBit(blobs.getLast(), 100 * KIB);
        flipBit(blobs.getLast(), blobs.getLast().toFile().length() - 1);
        blobs.add(blobOf(bucket, "small"));
        Folders.delete(blobs.getLast());

        bucket.assertHolds("text", text);
        bucket.assertHolds("small", new byte[100]);
      }
    }

    Wait.untilAsserted(() ->
        assertThat(blobs)
            .allSatisfy(blob -> assertThat(blob).hasSameBinaryContentAs(twinOf(blob))));
    assertThat(deployment.admin().events("read-entropy"))
        .map(event -> event.get("file").asString() + ": " + event.get("cause").asString())
        .containsExactlyInAnyOrder(
            "text: the copy on backend 1 was changed",
            "small: the copy on backend 1 was missing or cut short");
  }

  @Test
  void aSideThatWasAwayCatchesUpWithoutAnEvent() throws IOException {
    Disk disk = Disk.create(deployment, "away-disk", 64L * MIB);
    try (Bucket bucket = bucket("away", "merkle");
        Host host = Host.logIn(disk)) {
      bucket.put("doomed", CONTENT);
      Path doomed = blobOf(bucket, "doomed");
      host.write(0, Arrays.copyOf(CONTENT, 4 * KIB)).good();
      Path away = Files.move(first, temporary.resolve("away"));
      try {
        bucket.put("late", CONTENT);
        bucket.delete("doomed");
        host.write(4 * KIB, Arrays.copyOf(CONTENT, 8 * KIB)).good();
        bucket.assertHolds("late", CONTENT);
        assertThat(mirrors.states()).containsExactly("behind", "complete");
        Wait.untilAsserted(() ->
            assertThat(deployment.admin().get("/health").get("problems").toString())
                .contains("lacks its marker", "fewer copies than it should"));

        deployment.admin().put("/mirror", Map.of("minCopies", 2));
        assertThatThrownBy(() -> bucket.put("refused", CONTENT))
            .isInstanceOfSatisfying(
                S3Exception.class, e -> assertThat(e.statusCode()).isEqualTo(503));
        Wait.untilAsserted(() -> assertThat(twinOf(doomed)).doesNotExist());
      } finally {
        deployment.admin().put("/mirror", Map.of("minCopies", 1));
        Files.move(away, first);
      }

      bucket.assertHolds("late", CONTENT);
      host.logOut();
      settle(disk);
      mirrors.awaitComplete();
      Wait.untilAsserted(() -> assertThat(doomed).doesNotExist());
      mirrors.assertSound("away", "away-disk");
      assertThat(deployment.admin().events("away")).isEmpty();
      assertThat(disk.events()).isEmpty();
    }
  }

  @Test
  @Tag("full")
  void oneSideIsWipedAndScrubbedAndThenTheOtherIsReplaced() throws IOException {
    Disk disk = Disk.create(deployment, "wiped-disk", 1L << 40);
    disk.io("write -P 1 0 1M", "write -P 2 1000G 64k");
    deployment.admin().post("/volumes/wiped-disk/snapshots", Map.of("name", "before"));
    disk.io("write -P 3 0 1M");
    settle(disk);
    try (Bucket bucket = bucket("wiped", "merkle")) {
      bucket.putInParts("parts", Content.RANDOM.bytes(6 * MIB, 3), 5 * MIB);
      bucket.put("plain", CONTENT);
      bucket.put("empty", new byte[0]);

      Mirrors.wipe(second);
      JsonNode scrub = deployment.json("volume", "scrub", "wiped", "--wait");
      assertThat(scrub.get("repaired")).map(JsonNode::asString).containsExactly("parts", "plain");
      assertThat(scrub.get("damaged")).isEmpty();
      assertThat(mirrors.scrub("wiped-disk").get("repaired")).isNotEmpty();

      // The other tests' volumes are not scrubbed, and would be lost.
      Path kept = Files.move(first, temporary.resolve("kept"));
      bucket.assertHolds("plain", CONTENT);
      assertThat(mirrors.scrub("wiped-disk").get("damaged")).isEmpty();
      Files.move(kept, first);
      mirrors.awaitComplete();
      Folders.delete(second);
      deployment.json("backend", "adopt", "2", "--wait");

      mirrors.assertSound("wiped", "wiped-disk");
      disk.io("read -P 3 0 1M", "read -P 2 1000G 64k");
    }
  }

  @Test
  void whatHasNoGoodCopyIsNamedAndTheRestIsSalvaged() throws IOException {
    try (Bucket bucket = bucket("lost", "merkle")) {
      bucket.put("ünsafe key", CONTENT);
      Path blob = blobOf(bucket, "ünsafe key");
      flipBit(blob, 0);
      flipBit(twinOf(blob), 2 * MIB);
      flipBit(blob, MIB + 1);
      flipBit(twinOf(blob), MIB + 2);

      JsonNode scrub = mirrors.scrub("lost");
      assertThat(scrub.get("damaged")).map(JsonNode::asString).containsExactly("ünsafe key");
      assertThat(scrub.get("repaired")).hasSize(1);

      Path saved = temporary.resolve("saved");
      Command salvage =
          deployment.sealgate("salvage", "lost", "ünsafe key", "--out", saved.toString(), "--json");
      assertThat(salvage.status()).isOne();
      assertThat(salvage.json().get("missing").findValuesAsString("offsetBytes"))
          .containsExactly("" + MIB);
      byte[] expected = CONTENT.clone();
      Arrays.fill(expected, MIB, MIB + 64 * KIB, (byte) 0);
      assertThat(Arrays.mismatch(Files.readAllBytes(saved), expected)).isEqualTo(-1);
    }
  }

  @Test
  @Tag("full")
  void aDisksLostBlockIsNamedAndItsSnapshotIsSalvagedSparse() throws IOException {
    Disk disk = Disk.create(deployment, "lost-disk", 1L << 30);
    disk.io("write -P 7 512M 64k");
    deployment.admin().post("/volumes/lost-disk/snapshots", Map.of("name", "monday"));
    Path blob = disk.blobs().getFirst();
    flipBit(blob, 4 * KIB);
    flipBit(twinOf(blob), 4 * KIB);

    Command scrub = deployment.sealgate("volume", "scrub", "lost-disk", "--json");
    String range = (512 * MIB + 4 * KIB) + "-" + (512 * MIB + 8 * KIB - 1);
    assertThat(scrub.status()).isOne();
    assertThat(scrub.json().get("damaged"))
        .map(JsonNode::asString)
        .containsExactly(range, "monday:" + range);
    assertThat(disk.events()).hasSize(2);

    Path image = temporary.resolve("image");
    assertThat(
            deployment.sealgate("salvage", "lost-disk", "monday", "--out", image.toString()).out())
        .contains("" + (512 * MIB + 4 * KIB));
    assertThat(image).hasSize(1L << 30);
    assertThat(
            Command.tool(
                    "qemu-io",
                    "-r",
                    "-f",
                    "raw",
                    "-c",
                    "read -P 7 512M 4k",
                    "-c",
                    "read -P 0 524292k 4k",
                    "-c",
                    "read -P 7 524296k 56k",
                    image.toString())
                .out())
        .doesNotContain("failed");
    assertThat(Command.tool("du", "-k", image.toString()).out()).matches("(?s)\\d{1,3}\\s.*");
  }

  @Test
  @Tag("full")
  void scrubsBlameNothingWhileClientsOverwriteAndRewritesFreeBlobs() throws IOException {
    Disk disk = Disk.create(deployment, "busy-disk", DiskLoad.SIZE_BYTES);
    try (Bucket bucket = bucket("busy", "merkle");
        DiskLoad load = new DiskLoad(disk.access());
        Churn puts =
            new Churn(number ->
                bucket.put("key" + number % 8, Arrays.copyOf(CONTENT, number % 5 * 100 * KIB)))) {
      for (String scheme : Admin.SCHEMES.reversed()) {
        load.awaitMoreWrites(200);
        puts.awaitMore(20);
        for (String volume : List.of("busy", "busy-disk")) {
          deployment.admin().patch("/volumes/" + volume, Map.of("scheme", scheme));
          mirrors.assertSound(volume, volume);
        }
      }
      load.assertNothingLost();
    }
    assertThat(deployment.admin().events("busy")).isEmpty();
    assertThat(disk.events()).isEmpty();
  }

  @Test
  @Tag("full")
  void aThrottledScrubOutlastsACrashAndGoesOnFromWhereItWas() {
    try (Bucket bucket = bucket("slow", "merkle")) {
      for (String key : List.of("a", "b", "c")) {
        bucket.put(key, CONTENT);
      }
      deployment.json("volume", "scrub", "slow", "--throttle", "64KiB/s", "--no-wait");
      Wait.until(
          "it has begun",
          () -> deployment.admin().get("/volumes/slow/scrub").get("doneBytes").asLong() > 0);
      // The first of these has been passed already.
      flipBit(blobOf(bucket, "a"), 0);
      flipBit(twinOf(blobOf(bucket, "c")), 0);
      deployment.killAll();
      deployment.start();
    }

    JsonNode scrub = mirrors.scrub("slow");
    assertThat(scrub.get("doneBytes").asLong()).isEqualTo(3L * CONTENT.length);
    assertThat(scrub.get("repaired")).map(JsonNode::asString).containsExactly("c");
  }

  /** Its statistics wait for its background work, which would write behind the test's back. */
  private static void settle(Disk disk) {
    Wait.until("the disk has settled", () -> disk.stats().get("complete").asBoolean());
  }

  private static Bucket bucket(String name, String scheme) {
    return deployment.endpoint().bucket(deployment.admin().createVolume(name, scheme));
  }

  private static Path blobOf(Bucket bucket, String key) {
    return deployment.blobsOf(bucket.name(), key).getFirst();
  }

  private static Path twinOf(Path blob) {
    return second.resolve(first.relativize(blob));
  }
}
