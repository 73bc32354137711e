package io.sealgate.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Wait;
import java.nio.file.Path;
import java.util.List;

/** Waits for the garbage collector of a deployment that has a short grace period. */
final class Garbage {
  private Garbage() {}

  static void awaitFreed(List<Path> blobs) {
    assertThat(blobs).isNotEmpty();
    Wait.untilAsserted(() -> assertThat(blobs).allSatisfy(blob -> assertThat(blob).doesNotExist()));
  }

  /** Makes some garbage and sees it go; what was wrongly condemned before has gone by then too. */
  static void awaitCollection(Deployment deployment, Bucket bucket) {
    bucket.put("sentinel", Content.RANDOM.bytes(Content.MIB, 0));
    List<Path> blobs = deployment.blobsOf(bucket.name(), "sentinel");
    assertThat(blobs).allSatisfy(blob -> assertThat(blob).exists());
    bucket.delete("sentinel");
    awaitFreed(blobs);
  }
}
