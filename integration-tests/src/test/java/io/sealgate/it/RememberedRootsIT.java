package io.sealgate.it;

import static io.sealgate.it.harness.Failures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.SecondGateway;
import io.sealgate.it.harness.Wait;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A gateway that answers reads from the roots it remembers still shows each change at once. */
@ExtendWith(Deployments.class)
class RememberedRootsIT {
  private static final String FROM_MEMORY = "sealgate_root_lookups_total{source=\"memory\"} ";

  private static SecondGateway second;

  private final Deployment deployment;
  private final Bucket elsewhere;
  private final Bucket remembering;

  RememberedRootsIT(Deployment deployment) {
    this.deployment = deployment;
    elsewhere = deployment.endpoint().bucket("roots-" + UUID.randomUUID()).create();
    remembering = second.endpoint().bucket(elsewhere.name());
  }

  @BeforeAll
  static void startSecond(Deployment deployment, @TempDir Path folder) {
    second = new SecondGateway(deployment, folder);
  }

  @AfterAll
  static void stopSecond() {
    second.close();
  }

  @BeforeEach
  void readUntilItComesFromMemory() {
    elsewhere.put("key", new byte[] {0});
    double before = readsFromMemory();
    Wait.until(
        "a read comes from memory",
        () -> {
          for (int i = 0; i < 50; i++) {
            remembering.assertHolds("key", new byte[] {0});
          }
          return readsFromMemory() > before;
        });
  }

  @AfterEach
  void noEventWasRaised() {
    elsewhere.close();
    remembering.close();
    assertThat(deployment.admin().events(elsewhere.name())).isEmpty();
  }

  @Test
  void readersNeverGoBackWhileItsOwnWritesAndThenAnothersLand() throws Exception {
    AtomicInteger shown = new AtomicInteger();
    AtomicBoolean done = new AtomicBoolean();
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      List<Future<?>> readers = new ArrayList<>();
      for (Bucket bucket : List.of(remembering, remembering, elsewhere)) {
        readers.add(
            threads.submit(() -> {
              while (!done.get()) {
                int least = shown.get();
                int value = bucket.get("key")[0];
                assertThat(value).isGreaterThanOrEqualTo(least);
                shown.accumulateAndGet(value, Math::max);
              }
            }));
      }
      try {
        for (byte value = 1; value <= 60; value++) {
          (value <= 50 ? remembering : elsewhere).put("key", new byte[] {value});
          shown.accumulateAndGet(value, Math::max);
        }
      } finally {
        done.set(true);
      }
      for (Future<?> reader : readers) {
        reader.get();
      }
    }
  }

  @Test
  void aStoppedGatewayHoldsUpNoWriteAndServesNothingOldOnceItGoesOn() {
    second.signal("STOP");
    try {
      elsewhere.put("key", new byte[] {1});
    } finally {
      second.signal("CONT");
    }

    remembering.assertHolds("key", new byte[] {1});
  }

  @Test
  void aDeleteElsewhereShowsAtOnce() {
    elsewhere.delete("key");

    assertRefused(404, "NoSuchKey", () -> remembering.get("key"));
  }

  @Test
  void aPolicySetElsewhereHoldsAtOnce() {
    String policy =
        """
        {"Version": "2012-10-17", "Statement": [{"Effect": "Deny", "Principal": "*",
          "Action": "s3:GetObject", "Resource": "arn:aws:s3:::%s/*"}]}
        """
            .formatted(elsewhere.name());

    elsewhere.s3().putBucketPolicy(put -> put.bucket(elsewhere.name()).policy(policy));

    assertRefused(403, "AccessDenied", () -> remembering.get("key"));
  }

  private static double readsFromMemory() {
    return second
        .metrics()
        .lines()
        .filter(line -> line.startsWith(FROM_MEMORY))
        .mapToDouble(line -> Double.parseDouble(line.substring(FROM_MEMORY.length())))
        .sum();
  }
}
