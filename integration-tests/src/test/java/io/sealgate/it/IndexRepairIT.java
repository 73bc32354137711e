package io.sealgate.it;

import static io.sealgate.it.harness.Admin.SCHEMES;
import static io.sealgate.it.harness.Content.KIB;
import static io.sealgate.it.harness.Content.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * Damage to the index alone is repaired from the backend, and no client or operator hears of it.
 */
@ExtendWith(Deployments.class)
@Tag("full")
class IndexRepairIT {
  /** With blocks of 4 KiB, this takes several index pages. */
  private static final int SIZE = 4 * MIB + 5;

  private final Deployment deployment;

  IndexRepairIT(Deployment deployment) {
    this.deployment = deployment;
  }

  @Test
  void staleDamagedOrDestroyedIndexGoesUnnoticed(@TempDir Path temporary) {
    for (String scheme : SCHEMES) {
      deployment
          .admin()
          .post(
              "/volumes",
              Map.of("name", "index-" + scheme, "scheme", scheme, "blockSizeBytes", 4 * KIB));
    }
    write(1);
    assertReads(1);
    deployment.restart(() -> Folders.replace(temporary.resolve("old"), deployment.index()));
    write(2);
    assertReads(2);

    deployment.restart(() -> Folders.replace(deployment.index(), temporary.resolve("old")));
    assertReads(2);

    // The tables' own indexes, at their ends, stay whole, so that the damage shows on reading.
    deployment.restart(() -> garble(".*\\.(sst|blob|log)", 0.7));
    assertReads(2);

    deployment.restart(() -> garble(".*", 1));
    assertReads(2);

    Folders.delete(deployment.index());
    write(3);
    assertReads(3);
    deployment.restart(() -> {});
    assertReads(3);
  }

  private void write(int version) {
    for (String scheme : SCHEMES) {
      try (Bucket bucket = deployment.endpoint().bucket("index-" + scheme)) {
        bucket.put("object", Content.RANDOM.bytes(SIZE, version));
      }
    }
  }

  private void assertReads(int version) {
    byte[] content = Content.RANDOM.bytes(SIZE, version);
    for (String scheme : SCHEMES) {
      try (Bucket bucket = deployment.endpoint().bucket("index-" + scheme)) {
        for (int start = 11; start < SIZE - 9000; start += MIB / 2) {
          bucket.assertHoldsRange("object", content, start, start + 9000);
        }
        bucket.assertHolds("object", content);
        assertThat(deployment.admin().events(bucket.name())).isEmpty();
      }
    }
  }

  /** Flips a bit every few bytes in the first {@code share} of each file whose name matches. */
  private void garble(String names, double share) {
    List<Path> files =
        Folders.files(deployment.index()).stream()
            .filter(file -> file.getFileName().toString().matches(names))
            .toList();
    assertThat(files).anyMatch(file -> file.toFile().length() > 4 * KIB);
    try {
      for (Path file : files) {
        byte[] bytes = Files.readAllBytes(file);
        for (int at = 0; at < bytes.length * share; at += 13) {
          bytes[at] ^= 4;
        }
        Files.write(file, bytes);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
