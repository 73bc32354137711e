package io.sealgate.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Service;
import io.sealgate.it.harness.Wait;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * {@code kill -9} under load loses no acknowledged write and raises no event. Garbage is collected
 * all the while, with a grace period of a second.
 */
@ExtendWith(Deployments.class)
class CrashIT {
  private static final int WRITES_BETWEEN_KILLS = 200;

  private final Deployment deployment;

  CrashIT(Deployment deployment) {
    this.deployment = deployment;
  }

  @ParameterizedTest
  @EnumSource
  @Tag("full")
  void oneServiceIsKilled(Service service) throws Exception {
    killUnderLoad("crash-" + service.name().toLowerCase(Locale.ROOT), service);
  }

  @Test
  @Tag("full")
  void servicesAreKilledInTurn() throws Exception {
    Service[] turns =
        Stream.generate(Service::values).limit(4).flatMap(Stream::of).toArray(Service[]::new);
    killUnderLoad("crash-in-turn", turns);
  }

  @Test
  void everythingIsKilledAtOnce() throws Exception {
    try (Bucket before = deployment.endpoint().bucket("crash-everything").create();
        Load load = new Load(before)) {
      load.awaitMoreWrites(WRITES_BETWEEN_KILLS);
      deployment.killAll();
      load.close();

      deployment.start();

      try (Bucket after = deployment.endpoint().bucket(before.name())) {
        assertUnharmed(after, load);
      }
    }
  }

  private void killUnderLoad(String volume, Service... victims) throws Exception {
    try (Bucket bucket = deployment.endpoint().bucket(volume).create();
        Load load = new Load(bucket)) {
      load.awaitMoreWrites(WRITES_BETWEEN_KILLS);
      for (Service victim : victims) {
        long pid = deployment.pid(victim);
        deployment.signal(victim, "KILL");
        load.awaitMoreWrites(WRITES_BETWEEN_KILLS);
        Wait.until(victim + " runs again", () -> deployment.pid(victim) != pid);
      }
      load.close();
      assertUnharmed(bucket, load);
    }
  }

  private void assertUnharmed(Bucket bucket, Load load) throws Exception {
    Garbage.awaitCollection(deployment, bucket);
    load.assertNothingLost(bucket);
    assertThat(deployment.admin().events(bucket.name())).isEmpty();
  }
}
