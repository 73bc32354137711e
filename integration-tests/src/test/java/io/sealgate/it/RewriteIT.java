package io.sealgate.it;

import static io.sealgate.it.harness.Content.KIB;
import static io.sealgate.it.harness.Content.MIB;
import static io.sealgate.it.harness.Content.TEXT;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Admin;
import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Command;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Disk;
import io.sealgate.it.harness.Host;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import tools.jackson.databind.JsonNode;

/** What operators and clients see of a rewrite. {@link RewriteCrashIT} has the crash. */
@ExtendWith(Deployments.class)
class RewriteIT {
  private final Deployment deployment;
  private final Admin admin;

  RewriteIT(Deployment deployment) {
    this.deployment = deployment;
    this.admin = deployment.admin();
  }

  @Test
  void damageIsLeftAndReportedUntilItIsMendedAndTheSettingRepeated() throws IOException {
    try (Bucket bucket = deployment.endpoint().bucket("rewrite-damage").create()) {
      byte[] content = TEXT.bytes(300 * KIB, 1);
      bucket.put("hurt", content);
      Path blob = deployment.blobsOf(bucket.name(), "hurt").getLast();
      bucket.put("sound", content);
      byte[] stored = Files.readAllBytes(blob);
      byte[] flipped = stored.clone();
      flipped[100 * KIB] ^= 1;
      Files.write(blob, flipped);
      String[] set = {"volume", "set", bucket.name(), "--scheme", "compress", "--wait", "--json"};

      Command first = deployment.sealgate(set);

      assertThat(first.status()).isEqualTo(1);
      assertThat(first.err()).contains("Rewriting rewrite-damage: done", "error: 1 object failed");
      assertThat(first.json().at("/rewrite/doneBytes").asLong()).isEqualTo(content.length);
      assertThat(admin.damagedKeys(bucket.name())).containsExactly("hurt");

      Files.write(blob, stored);
      JsonNode second = deployment.sealgate(set).succeeded().json();
      assertThat(second.at("/rewrite/doneBytes").asLong()).isEqualTo(2L * content.length);
      assertThat(stats(bucket.name()).get("reads").asLong()).isZero();
      assertThat(stats(bucket.name()).get("writes").asLong()).isEqualTo(2);
      bucket.assertHolds("hurt", content);
    }
  }

  @Test
  @Tag("full")
  void aDownloadOutlivesARewriteAndCopiesGoOnSharingTheirs() throws IOException {
    try (Bucket bucket = fineBucket("rewrite-download")) {
      byte[] content = TEXT.bytes(48 * MIB, 2);
      bucket.put("large", content);
      List<Path> old = deployment.blobsOf(bucket.name(), "large");
      bucket.copy("large", bucket.name(), "twin");
      try (InputStream body = bucket.s3().getObject(r -> r.bucket(bucket.name()).key("large"))) {
        changeAndWait(bucket.name(), "--scheme", "merkle-xts");
        Garbage.awaitCollection(deployment, bucket);

        assertThat(Arrays.mismatch(body.readAllBytes(), content)).isEqualTo(-1);
        assertThat(deployment.blobsOf(bucket.name(), "twin"))
            .isEqualTo(deployment.blobsOf(bucket.name(), "large"));
      }
      Garbage.awaitFreed(old);
      bucket.delete("large");
      Garbage.awaitCollection(deployment, bucket);
      bucket.assertHolds("twin", content);
      assertThat(admin.events(bucket.name())).isEmpty();
    }
  }

  @Test
  @Tag("full")
  void anUploadThatWasOpenThroughoutIsRewrittenOnceItIsComplete() {
    try (Bucket bucket = fineBucket("rewrite-upload")) {
      byte[] content = TEXT.bytes(6 * MIB, 3);
      String upload = bucket.startUpload("late");
      CompletedPart part = bucket.putPart("late", upload, 1, content);
      changeAndWait(bucket.name(), "--scheme", "entropy");

      bucket.complete("late", upload, List.of(part));
      deployment.sealgate("rewrite", "show", bucket.name(), "--wait").succeeded();

      assertThat(stats(bucket.name()).get("integrityBytes").asLong()).isLessThan(2 * KIB);
      bucket.assertHolds("late", content);
    }
  }

  @Test
  @Tag("full")
  void aRewriteIsPausedChangedAndResumed() {
    try (Bucket bucket = fineBucket("rewrite-paused")) {
      byte[] content = TEXT.bytes(20 * MIB, 4);
      bucket.put("large", content);
      String name = bucket.name();
      deployment.json("volume", "set", name, "--scheme", "merkle-xts", "--throttle", "64KiB/s");
      deployment.json("rewrite", "pause", name);
      deployment.json("volume", "set", name, "--scheme", "entropy", "--throttle", "none");

      assertThat(deployment.sealgate("volume", "show", name).succeeded().out())
          .containsPattern("Rewrite: +paused, 0 B, unthrottled");
      assertThat(deployment.sealgate("rewrite", "list").succeeded().out())
          .containsPattern(name + " +entropy +4 KiB +paused");
      JsonNode done = deployment.json("rewrite", "resume", name, "--wait");

      assertThat(done.get("doneBytes").asLong()).isEqualTo(content.length);
      assertThat(stats(name).get("integrityBytes").asLong()).isLessThan(4 * KIB);
      bucket.assertHolds("large", content);
    }
  }

  @Test
  @Tag("full")
  void aRestoredSnapshotIsRewrittenAgainWithNoHostAndNoLostCache() throws IOException {
    Disk disk = Disk.create(deployment, "rewrite-restored", 8 * MIB, Map.of("writeBack", true));
    disk.io("write -P 7 0 8M", "flush");
    long before = disk.stats().get("integrityBytes").asLong();
    deployment.json("snapshot", "create", disk.name(), "old");
    changeAndWait(disk.name(), "--scheme", "compress", "--block-size", "64KiB");

    deployment.json("snapshot", "restore", disk.name(), "old");
    JsonNode again = deployment.json("rewrite", "show", disk.name(), "--wait");

    assertThat(again.get("doneBytes").asLong()).isEqualTo(8 * MIB);
    assertThat(disk.stats().get("integrityBytes").asLong()).isLessThan(before / 16);
    assertThat(disk.show().get("loggedIn").asBoolean()).isFalse();
    try (Host host = Host.logIn(disk)) {
      host.flush().good();
      host.logOut();
    }
    disk.io("read -P 7 0 8M");
    assertThat(disk.events()).isEmpty();
  }

  private Bucket fineBucket(String name) {
    admin.post("/volumes", Map.of("name", name, "blockSizeBytes", 4 * KIB));
    return deployment.endpoint().bucket(name);
  }

  private void changeAndWait(String volume, String... options) {
    String[] words =
        Arrays.copyOf(new String[] {"volume", "set", volume, "--wait"}, 4 + options.length);
    System.arraycopy(options, 0, words, 4, options.length);
    deployment.sealgate(words).succeeded();
  }

  private JsonNode stats(String volume) {
    return admin.get("/volumes/" + volume + "/stats");
  }
}
