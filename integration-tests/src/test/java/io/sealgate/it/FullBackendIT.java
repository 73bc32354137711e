package io.sealgate.it;

import static io.sealgate.it.harness.Content.MIB;
import static io.sealgate.it.harness.Failures.assertUnavailable;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The backend is a file system of 8 MiB, which only the deployment's own processes can see. */
@ExtendWith(Deployments.class)
class FullBackendIT {
  private static final String MOUNT_THEN_RUN =
      "mount -t tmpfs -o size=8m tmpfs \"$0\" && exec \"$@\"";

  @Test
  void fullBackendRefusesWritesUntilDeletesMakeRoom(@TempDir Path folder) throws IOException {
    Path disk = Files.createDirectory(folder.resolve("disk"));
    byte[] old = Content.RANDOM.bytes(MIB, 1);
    byte[] large = Content.RANDOM.bytes(5 * MIB, 2);
    try (Deployment deployment =
            new Deployment(folder)
                .wrappedIn("unshare", "--map-root-user", "--mount")
                .wrappedIn("sh", "-c", MOUNT_THEN_RUN, disk.toString())
                .flags("--backend", disk.toUri().toString(), "--grace", "1s")
                .start();
        Bucket bucket = deployment.endpoint().bucket("full").create()) {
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
  }
}
