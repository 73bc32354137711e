package io.sealgate.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Wait;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A data folder with one object in it, which tests of {@code up} share because starts are slow. Its
 * path would trip careless quoting.
 */
final class KeptObject {
  private static final byte[] CONTENT = "the only copy".getBytes(UTF_8);

  private final Path folder;
  private final Map<String, String> firstClientEnv;
  private Deployment latest;

  KeptObject(Path parent) throws IOException {
    folder = parent.toRealPath().resolve("Zoë's 100% #1, $HOME");
    startBeside();
    firstClientEnv = latest.clientEnv();
    try (Bucket bucket = latest.endpoint().bucket("kept").create()) {
      bucket.put("key", CONTENT);
    }
  }

  Deployment sameCommand() {
    return new Deployment(folder).environment(Map.of("SEALGATE_GATEWAY_OPTS", "-Xmx300m"));
  }

  /** Runs the same command again, leaving the earlier run as it is. */
  void startBeside() {
    latest = sameCommand().start();
  }

  Deployment running() {
    return latest.isStarted() ? latest : latest.start();
  }

  Deployment stopped() {
    latest.close();
    return latest;
  }

  void assertNothingLost() {
    assertHeldBy(running());
  }

  /** The same administrator reads the same object, and no damage was reported. */
  void assertHeldBy(Deployment gate) {
    for (String name : List.of("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "SEALGATE_TOKEN")) {
      assertThat(gate.clientEnv()).containsEntry(name, firstClientEnv.get(name));
    }
    try (Bucket bucket = gate.endpoint().bucket("kept")) {
      Wait.untilServed(() -> bucket.assertHolds("key", CONTENT));
    }
    Wait.untilAsserted(() -> assertThat(gate.json("events")).isEmpty());
  }
}
