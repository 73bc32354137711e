package io.sealgate.it;

import static io.sealgate.it.harness.Content.BLOCK;
import static io.sealgate.it.harness.Content.MIB;
import static io.sealgate.it.harness.Failures.assertUnavailable;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Disk;
import io.sealgate.it.harness.Host;
import io.sealgate.it.harness.Host.Reply;
import io.sealgate.it.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The backend is a file system of 8 MiB, which only the deployment's own processes can see. */
@ExtendWith(Deployments.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("full")
class FullBackendIT {
  private static final String MOUNT_THEN_RUN =
      "mount -t tmpfs -o size=8m tmpfs \"$0\" && exec \"$@\"";

  private static Deployment deployment;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    Path disk = Files.createDirectory(folder.resolve("disk"));
    deployment =
        new Deployment(folder)
            .wrappedIn("unshare", "--map-root-user", "--mount")
            .wrappedIn("sh", "-c", MOUNT_THEN_RUN, disk.toString())
            .flags("--backend", disk.toUri().toString(), "--grace", "1s")
            .start();
  }

  @AfterAll
  static void stop() {
    deployment.close();
  }

  @Test
  @Order(1)
  void fullBackendRefusesWritesUntilDeletesMakeRoom() {
    byte[] old = Content.RANDOM.bytes(MIB, 1);
    byte[] large = Content.RANDOM.bytes(5 * MIB, 2);
    try (Bucket bucket = deployment.endpoint().bucket("full").create()) {
      bucket.put("key", old);
      bucket.put("ballast", large);

      assertUnavailable(() -> bucket.put("key", large));
      bucket.assertHolds("key", old);
      bucket.assertHolds("ballast", large);

      // The refused upload gave its space back.
      Wait.untilServed(() -> bucket.put("fits", old));

      bucket.delete("ballast");
      Wait.untilServed(() -> bucket.put("key", large));
      bucket.assertHolds("key", large);
      assertThat(deployment.admin().events(bucket.name())).isEmpty();
    }
    deployment.sealgate("volume", "delete", "full", "--force").succeeded();
  }

  @Test
  @Order(2)
  void fullBackendRefusesBlockWritesServesReadsAndTakesTrims() throws IOException {
    Disk disk = Disk.create(deployment, "full-disk", 64 * MIB);
    Wait.untilAsserted(() -> disk.io("write -P 1 32M 4M"));
    try (Host host = Host.logIn(disk)) {
      int written = 0;
      Reply reply = host.write(0, piece(0));
      while (reply.status() == Reply.GOOD) {
        written += BLOCK;
        assertThat(written).isLessThan(8 * MIB);
        reply = host.write(written, piece(written));
      }
      assertThat(reply.sense()).as("DATA PROTECT, out of space").isEqualTo("07/27/07");
      for (int at = 0; at < written; at += BLOCK) {
        assertThat(host.read(at, BLOCK).good()).isEqualTo(piece(at));
      }
      assertThat(host.read(written, BLOCK).good()).containsOnly(0);
      host.logOut();
    }
    disk.io("read -P 1 32M 4M");

    disk.io("discard 0 64M");
    Wait.untilAsserted(() -> disk.io("write -P 2 0 4M", "read -P 2 0 4M"));
    assertThat(disk.events()).isEmpty();
  }

  private static byte[] piece(int offsetBytes) {
    return Content.RANDOM.bytes(BLOCK, offsetBytes);
  }
}
