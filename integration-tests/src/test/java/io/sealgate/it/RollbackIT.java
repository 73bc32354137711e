package io.sealgate.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Command;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Disk;
import io.sealgate.it.harness.Folders;
import io.sealgate.it.harness.Wait;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** PostgreSQL's folder is put back from a copy. */
@ExtendWith(Deployments.class)
@Tag("full")
class RollbackIT {
  private static final byte[] OLD = Content.TEXT.bytes(1000, 1);
  private static final byte[] NEW = Content.TEXT.bytes(1000, 2);

  @TempDir Path folder;

  @Test
  void eitherTheIndexOrACheckpointShowsItAndNothingChangesUntilItIsAccepted() {
    try (Deployment deployment = new Deployment(folder).flags("--grace", "1h").start()) {
      Path postgres = deployment.data().resolve("trusted/postgres");
      try (Bucket bucket = deployment.endpoint().bucket("data").create()) {
        bucket.put("key", OLD);
      }
      Disk disk = Disk.create(deployment, "disk", 1L << 26);
      disk.io("write -P 1 0 4k");
      deployment.restart(() -> copy(postgres, folder.resolve("backup")));
      try (Bucket bucket = deployment.endpoint().bucket("data")) {
        bucket.put("key", NEW);
      }
      disk.io("write -P 2 0 4k");

      deployment.restart(() -> {
        copy(postgres, folder.resolve("later"));
        copy(folder.resolve("backup"), postgres);
      });
      assertHalted(deployment, "a gateway has seen a later state");

      deployment.restart(() -> copy(folder.resolve("later"), postgres));
      deployment.json("rollback", "show");
      disk.io("read -P 2 0 4k");
      deployment.json("checkpoint");

      deployment.restart(() -> {
        copy(folder.resolve("backup"), postgres);
        Folders.delete(deployment.index());
      });
      assertHalted(deployment, "checkpoint 1");

      assertThat(deployment.json("rollback", "accept").get("incarnation").asInt()).isEqualTo(2);
      try (Bucket bucket = deployment.endpoint().bucket("data")) {
        bucket.assertHolds("key", OLD);
        Wait.untilServed(() -> bucket.put("key", NEW));
        bucket.assertHolds("key", NEW);
      }
      disk.io("read -P 1 0 4k", "write -P 3 0 4k");
      assertThat(deployment.json("checkpoint").get("number").asInt()).isGreaterThan(1);
      deployment.restart(() -> {});
      deployment.json("rollback", "show");
      disk.io("read -P 3 0 4k");
      assertThat(deployment.admin().get("/events")).isEmpty();
    }
  }

  private static void assertHalted(Deployment deployment, String evidence) {
    SortedSet<Path> blobs = deployment.blobs();
    Command shown = deployment.sealgate("rollback", "show");
    assertThat(shown.status()).isOne();
    assertThat(shown.out()).contains(evidence);
    try (Bucket bucket = deployment.endpoint().bucket("data")) {
      for (Runnable write :
          List.<Runnable>of(() -> bucket.put("key", NEW), () -> bucket.delete("key"))) {
        assertThatThrownBy(write::run)
            .isInstanceOfSatisfying(
                S3Exception.class, e -> assertThat(e.statusCode()).isEqualTo(503));
      }
    }
    assertThat(new Disk(deployment, "disk").tryIo("read 0 4k").status()).isNotZero();
    Command gc = deployment.sealgate("gc", "--grace", "0s");
    assertThat(gc.status()).isOne();
    assertThat(gc.out() + gc.err()).contains("rolled back");
    assertThat(deployment.blobs()).isEqualTo(blobs);
  }

  private static void copy(Path source, Path target) {
    Folders.delete(target);
    Command.tool("cp", "-a", source.toString(), target.toString());
  }
}
