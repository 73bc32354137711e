package io.sealgate.it;

import static io.sealgate.it.harness.Content.KIB;
import static io.sealgate.it.harness.Failures.assertUnavailable;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Wait;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** What every outage must look like to a client: 503, then service again, and never an event. */
final class Outage implements AutoCloseable {
  private static final byte[] SMALL = Content.TEXT.bytes(100, 1);
  private static final byte[] LARGE = Content.RANDOM.bytes(300 * KIB, 2);

  private final Deployment deployment;
  private final Bucket bucket;

  /** Stores some objects, so call it while all is well. */
  Outage(Deployment deployment) {
    this.deployment = deployment;
    bucket = deployment.endpoint().bucket("outage-" + UUID.randomUUID()).create();
    bucket.put("small", SMALL);
    bucket.put("large", LARGE);
  }

  void assertReadsAreUnavailable() {
    assertUnavailable(() -> bucket.get("small"));
  }

  /** Asks side by side, since each answer may take until a timeout. */
  void assertReadsAndWritesAreUnavailable() {
    List<ThrowingCallable> requests =
        List.of(
            () -> bucket.get("small"),
            () -> bucket.get("large"),
            () -> bucket.put("new-small", SMALL),
            () -> bucket.put("new-large", LARGE));
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      requests.stream()
          .map(request -> CompletableFuture.runAsync(() -> assertUnavailable(request), threads))
          .toList()
          .forEach(CompletableFuture::join);
    }
  }

  void assertServiceResumes() {
    Wait.untilServed(() -> {
      bucket.put("after", LARGE);
      bucket.assertHolds("after", LARGE);
    });
    bucket.assertHolds("small", SMALL);
    bucket.assertHolds("large", LARGE);
    assertThat(deployment.admin().events(bucket.name())).isEmpty();
  }

  @Override
  public void close() {
    bucket.close();
  }
}
