package io.sealgate.it;

import static io.sealgate.it.harness.Content.KIB;
import static io.sealgate.it.harness.Content.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Command;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Disk;
import io.sealgate.it.harness.Endpoint;
import io.sealgate.it.harness.Host;
import io.sealgate.it.harness.Postgres;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** docker-compose.yml as it is shipped, under a project name and on ports of the test's own. */
@Tag("containers")
@Tag("full")
class ComposeIT {
  private static final byte[] CONTENT = Content.TEXT.bytes(3 * MIB, 1);
  private static final byte[] BLOCK = Content.RANDOM.bytes(4 * KIB, 2);

  private final Map<String, String> environment = new HashMap<>(System.getenv());

  ComposeIT() {
    environment.put(
        "COMPOSE_PROJECT_NAME", "sealgate-test-" + UUID.randomUUID().toString().substring(0, 8));
    for (String name : List.of("S3", "ISCSI", "CONSOLE")) {
      environment.put("SEALGATE_" + name + "_PORT", Integer.toString(Postgres.freePort()));
    }
  }

  @AfterEach
  void removeEverything() {
    compose("down", "--volumes", "--timeout=0").succeeded();
  }

  @Test
  void keepsAFileAndADiskThroughARestartAndThroughARecovery() throws IOException {
    up("--build");
    JsonNode key = sealgate("access-key", "create", "admin");
    Endpoint endpoint =
        new Endpoint(
            "http://127.0.0.1:" + environment.get("SEALGATE_S3_PORT"),
            key.get("accessKeyId").asString(),
            key.get("secretAccessKey").asString());
    try (Bucket bucket = endpoint.bucket("files").create()) {
      bucket.put("file", CONTENT);
    }
    Disk.Access disk =
        Disk.Access.in(sealgate("volume", "create", "disk", "--kind=block", "--size=1MiB"));
    try (Host host = Host.logIn(disk, "host")) {
      host.write(0, BLOCK).good();
    }

    compose("down").succeeded();
    up();

    assertHolds(endpoint, disk);
    sealgate("recovery-kit", "--out", "/tmp/kit.txt");
    assertThat(sealgate("doctor", "--write").findValuesAsString("status"))
        .containsOnlyOnce("warning");

    sealgate("checkpoint");
    loseTheDatabaseAndTheKeyAndRecover();
    up();

    assertHolds(endpoint, disk);
    assertThat(sealgate("incarnation", "list").findValuesAsString("cause"))
        .containsExactly("created", "recovered");
  }

  /** As docs/containers.md says. */
  private void loseTheDatabaseAndTheKeyAndRecover() {
    String masterKey =
        compose("exec", "-T", "metadata", "cat", "/var/lib/sealgate/keys/master.key")
            .succeeded()
            .out();
    compose("down").succeeded();
    String project = environment.get("COMPOSE_PROJECT_NAME");
    Command.tool("docker", "volume", "rm", project + "_master-key");

    String putBack = "umask 077; cat >\"$SEALGATE_MASTER_KEY_FILE\"";
    composeWith(
            masterKey,
            "run",
            "--rm",
            "-T",
            "--no-deps",
            "--entrypoint",
            "sh",
            "metadata",
            "-c",
            putBack)
        .succeeded();

    compose("up", "--wait", "backend").succeeded();
    Command look = composeWith("no\n", "run", "--rm", "--no-deps", "recover");
    assertThat(look.err()).contains("Found checkpoint", "nothing was done");

    Command.tool("docker", "volume", "rm", project + "_database");
    composeWith("yes\n", "run", "--rm", "recover").succeeded();
  }

  private static void assertHolds(Endpoint endpoint, Disk.Access disk) throws IOException {
    try (Bucket bucket = endpoint.bucket("files");
        Host host = Host.logIn(disk, "host")) {
      bucket.assertHolds("file", CONTENT);
      assertThat(host.read(0, BLOCK.length).good()).isEqualTo(BLOCK);
    }
  }

  private void up(String... options) {
    Command up =
        compose(
            Stream.concat(Stream.of("up", "--wait", "--wait-timeout=300"), Stream.of(options))
                .toArray(String[]::new));
    assertThat(up.status())
        .withFailMessage(() -> up.out() + up.err() + compose("logs").out())
        .isZero();
  }

  private JsonNode sealgate(String... words) {
    return compose(
            Stream.concat(
                    Stream.of("exec", "-T", "metadata", "sealgate", "--json"), Stream.of(words))
                .toArray(String[]::new))
        .succeeded()
        .json();
  }

  private Command compose(String... words) {
    return composeWith("", words);
  }

  private Command composeWith(String input, String... words) {
    return Command.run(
        environment,
        Stream.concat(Stream.of(Deployment.HOME + "/sealgate", "compose"), Stream.of(words))
            .toList(),
        input);
  }
}
