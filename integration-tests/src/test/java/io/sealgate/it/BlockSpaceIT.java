package io.sealgate.it;

import static io.sealgate.it.harness.Content.KIB;
import static io.sealgate.it.harness.Content.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Command;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Disk;
import io.sealgate.it.harness.Host;
import io.sealgate.it.harness.Wait;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/** Thin provisioning and snapshots, and the room that they take on the backend. */
@ExtendWith(Deployments.class)
class BlockSpaceIT {
  private static final long TIB = 1L << 40;

  private final Deployment deployment;
  private final SortedSet<Path> blobsBefore;

  BlockSpaceIT(Deployment deployment) {
    this.deployment = deployment;
    blobsBefore = deployment.blobs();
  }

  @AfterEach
  void leaveNothingThatCompacts() {
    Disk.deleteAll(deployment);
  }

  @Test
  void aHundredTebibytesCostOnlyWhatIsWritten() {
    Disk disk = Disk.create(deployment, "vast", 100 * TIB);

    long last = 100 * TIB - 512;
    disk.io("write -P 1 0 4k", "write -P 2 50T 4k", "write -P 3 " + last + " 512");
    disk.io(
        "read -P 1 0 4k",
        "read -P 2 50T 4k",
        "read -P 3 " + last + " 512",
        "read -P 0 " + (last - MIB) + " 1M",
        "read -P 0 70T 1M");
    assertThat(storedBytes()).isLessThan(4 * MIB);
    assertThat(disk.stats().get("logicalBytes").asLong()).isEqualTo(12 * KIB);
  }

  @Test
  void aVolumeGrowsWhileAHostIsLoggedIn() throws IOException {
    Disk disk = Disk.create(deployment, "growing", MIB);
    byte[] content = Content.RANDOM.bytes(8 * KIB, 1);
    try (Host host = Host.logIn(disk)) {
      host.write(0, content).good();
      assertThat(host.write(TIB, content).sense()).as("out of range").isEqualTo("05/21/00");

      deployment.sealgate("volume", "set", "growing", "--size", "2TiB").succeeded();
      Wait.until(
          "the new capacity is announced", () -> host.testUnitReady().sense().equals("06/2a/09"));
      assertThat(host.capacityBytes()).isEqualTo(2 * TIB);
      host.write(TIB, content).good();
      assertThat(host.read(TIB, content.length).good()).isEqualTo(content);
      assertThat(host.read(0, content.length).good()).isEqualTo(content);
    }
  }

  @Test
  void sequentialWritesMakeFewIntervalsAndUnmapFreesTheirSpace() {
    Disk disk = Disk.create(deployment, "trimmed", 64 * MIB);
    bench(disk, "-s 64k -d 8 -c 768");
    JsonNode stats = deployment.json("volume", "stats", "trimmed");
    assertThat(stats.get("logicalBytes").asLong()).isEqualTo(48 * MIB);
    assertThat(stats.get("counterIntervals").asLong()).isBetween(1L, 4L);
    assertThat(stats.get("largestTrustedRecordBytes").asLong()).isBetween(1L, 200L);
    assertThat(storedBytes()).isGreaterThanOrEqualTo(48 * MIB);

    disk.io("discard 1M 63M");
    assertThat(disk.stats().get("logicalBytes").asLong()).isEqualTo(MIB);
    Wait.untilAsserted(() -> assertThat(storedBytes()).isLessThan(8 * MIB));
    disk.io("read -P 165 0 1M", "read -P 0 1M 63M");
    assertThat(disk.events()).isEmpty();
  }

  @Test
  @Tag("full")
  void aMillionScatteredWritesLeaveASmallRecordAndBoundedGarbage() {
    long sizeBytes = 256 * MIB;
    Disk disk = Disk.create(deployment, "scattered", sizeBytes, Map.of("writeBack", true));
    for (int round = 0; round < 10; round++) {
      // A prime number of blocks apart, so that the steps reach every block.
      bench(disk, "-s 4k -d 32 -c 100000 -S 32436224 -o " + round * 20 * MIB);
      assertThat(disk.stats().get("storedBytes").asLong()).isLessThan(2 * sizeBytes);
    }
    JsonNode stats = disk.stats();
    assertThat(stats.get("logicalBytes").asLong()).isEqualTo(sizeBytes);
    assertThat(stats.get("largestTrustedRecordBytes").asLong()).isEqualTo(113);
    disk.io("read -P 165 0 256M");
    Wait.untilAsserted(() -> assertThat(storedBytes()).isLessThan(2 * sizeBytes));
    assertThat(disk.events()).isEmpty();
  }

  @Test
  @Tag("full")
  void aSnapshotKeepsItsDataUntilItIsDeleted() throws IOException {
    Disk sentinel = Disk.create(deployment, "snapped-sentinel", MIB);
    sentinel.io("write 0 4k");
    List<Path> sentinelBlobs = sentinel.blobs();
    Disk disk = Disk.create(deployment, "snapped", 64 * MIB);
    disk.io("write -P 1 0 24M");
    snapshot("create", "before").succeeded();
    disk.io("discard 0 24M", "write -P 2 0 1M", "write -P 2 32M 1M");
    snapshot("create", "after").succeeded();
    assertThat(deployment.json("snapshot", "list", "snapped").valueStream())
        .map(listed -> listed.get("name").asString())
        .containsExactlyInAnyOrder("before", "after");

    // The volume drops its old blobs. Unless the snapshot held them, they would go before these do.
    Wait.untilAsserted(
        () -> assertThat(disk.stats().get("storedBytes").asLong()).isLessThan(12 * MIB));
    deployment.admin().delete("/volumes/" + sentinel.name());
    Garbage.awaitFreed(sentinelBlobs);

    try (Host host = Host.logIn(disk)) {
      snapshot("restore", "before").failedNaming("logged in");
      assertThat(host.read(0, 4 * KIB).good()).containsOnly(2);
      host.logOut();
    }
    snapshot("restore", "before").succeeded();
    disk.io("read -P 1 0 24M", "read -P 0 32M 1M", "write -P 3 512 1M", "read -P 3 512 1M");
    snapshot("restore", "after").succeeded();
    assertThat(storedBytes()).isGreaterThanOrEqualTo(24 * MIB);

    snapshot("delete", "before").succeeded();
    snapshot("delete", "after").succeeded();
    Wait.untilAsserted(() -> assertThat(storedBytes()).isLessThan(12 * MIB));
    disk.io("read -P 2 0 1M", "read -P 0 1M 31M", "read -P 2 32M 1M");
    assertThat(disk.events()).isEmpty();
  }

  private static void bench(Disk disk, String options) {
    Command.tool(
        ("qemu-img bench -f raw -t none -w --pattern 165 " + options + " " + disk.url())
            .split(" ", -1));
  }

  private Command snapshot(String verb, String name) {
    return deployment.sealgate("snapshot", verb, "snapped", name);
  }

  private long storedBytes() {
    return deployment.blobsAddedSince(blobsBefore).stream()
        .mapToLong(blob -> blob.toFile().length())
        .sum();
  }
}
