package io.sealgate.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Command;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Folders;
import io.sealgate.it.harness.Mirrors;
import io.sealgate.it.harness.Service;
import io.sealgate.it.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Takes one deployment through the runbook's alarms and losses, and runs its lines in a shell. */
@ExtendWith(Deployments.class)
class RunbookIT {
  private static final byte[] CONTENT = Content.RANDOM.bytes(300_000, 1);

  @TempDir Path folder;
  private final Runbook runbook = new Runbook();
  private final Map<String, String> variables = new HashMap<>();
  private Deployment deployment;
  private Path first;
  private Path second;

  @AfterEach
  void stop() {
    if (deployment != null) {
      deployment.close();
    }
  }

  @Test
  void everyAlertIsCovered() {
    assertThat(
            Pattern.compile("alert: (\\w+)")
                .matcher(Command.text(Deployment.HOME.resolve("helm/sealgate/files/alerts.yaml")))
                .results())
        .isNotEmpty()
        .allSatisfy(alert -> assertThat(Runbook.TEXT).contains("`" + alert.group(1) + "`"));
  }

  @Test
  @Tag("full")
  void everyCommandDoesWhatItsSectionSays() throws IOException {
    first = folder.resolve("first");
    second = folder.resolve("second");
    variables.put("SAFE", Files.createDirectory(folder.resolve("safe")).toString());
    variables.putAll(
        Map.of(
            "BACKEND", "file://" + second, "BACKEND_ID", "1", "VOLUME", "files", "KEY", "damaged"));
    deployment = new Deployment(Files.createDirectory(folder.resolve("original")));
    deployment.flags("--backend", "file://" + first, "--backend", "file://" + second).start();
    try (Bucket bucket = bucket().create()) {
      bucket.put("kept", CONTENT);
    }

    follow("Before anything happens");
    meetDamage();
    meetOutages();
    meetSmallerAlarms();
    meetARollback();
    meetLosses();

    assertThat(runbook.headingsNotTaken()).isEmpty();
  }

  private void meetDamage() {
    try (Bucket bucket = bucket()) {
      bucket.put("damaged", CONTENT);
      Path blob =
          deployment.backend().relativize(deployment.blobsOf("files", "damaged").getFirst());
      Mirrors.flipBit(first.resolve(blob), 0);
      Mirrors.flipBit(second.resolve(blob), 0);
      assertThatThrownBy(() -> bucket.get("damaged")).isInstanceOf(S3Exception.class);
      variables.put("EVENT", deployment.admin().events("files").getFirst().get("id").asString());
      assertThat(follow("Data failed verification")).contains("Damaged: damaged");
      assertThat(folder.resolve("safe/salvaged")).hasSize(CONTENT.length);
      bucket.delete("damaged");
    }
    List<Long> ids =
        deployment.admin().events("files").stream().map(event -> event.get("id").asLong()).toList();
    deployment.admin().post("/events/acknowledge", Map.of("ids", ids));
  }

  private void meetOutages() throws IOException {
    deployment.signal(Service.POSTGRES, "STOP");
    try {
      Wait.untilAsserted(
          () -> assertThat(shell("curl -sS \"$MONITOR/readyz\"").out()).contains("PostgreSQL"));
      assertThat(follow("A service is down")).contains("PostgreSQL");
    } finally {
      deployment.signal(Service.POSTGRES, "CONT");
    }
    Wait.untilServed(this::assertKept);

    Path away = Files.move(first, folder.resolve("away"));
    deployment.admin().put("/mirror", Map.of("minCopies", 2));
    Wait.untilAsserted(() ->
        assertThat(deployment.admin().get("/health").toString()).contains("lacks its marker"));
    assertThat(follow("A backend is away or behind")).contains("lacks its marker");
    assertThat(follow("Checkpoints fail")).contains("needs 2 copies");
    deployment.admin().patch("/volumes/files", Map.of("scheme", "compress"));
    Wait.untilAsserted(
        () -> assertThat(deployment.admin().get("/volumes/files/rewrite").has("problem")).isTrue());
    assertThat(follow("A rewrite is held up")).contains("needs 2 copies");

    deployment.admin().put("/mirror", Map.of("minCopies", 1));
    Folders.delete(away);
    follow("One side of a mirror is lost");
    new Mirrors(deployment).assertSound("files");
  }

  private void meetSmallerAlarms() {
    // The section's first gc takes the next number, and drops all before it.
    variables.put(
        "NUMBER", Long.toString(deployment.json("checkpoint").get("number").asLong() + 1));
    follow("A backend is nearly full");
    assertThat(deployment.admin().get("/checkpoints")).hasSize(1);
    assertThat(follow("Requests fail or are slow")).contains("sealgate_rpc_calls_seconds");
    follow("A certificate is running out");
  }

  private void meetARollback() {
    Path postgres = deployment.data().resolve("trusted/postgres");
    Path backup = folder.resolve("backup");
    deployment.restart(() -> Command.tool("cp", "-a", postgres.toString(), backup.toString()));
    deployment.json("checkpoint");
    deployment.restart(() -> {
      Folders.delete(postgres);
      Command.tool("mv", backup.toString(), postgres.toString());
    });
    follow("The database went back in time");
    assertKept();
  }

  private void meetLosses() throws IOException {
    deployment.killAll();
    follow("A gateway or its index is lost");
    assertKept();

    Files.delete(deployment.data().resolve("trusted/master.key"));
    follow("The master key is lost");

    Folders.delete(first);
    for (String loss :
        List.of("The database is lost", "The database and the master key are lost")) {
      deployment.killAll();
      Folders.delete(deployment.data());
      variables.put(
          "NEW_DATA", Files.createTempDirectory(folder, "recovered").resolve("data").toString());
      follow(loss);
      assertKept();
      deployment.json("checkpoint");
    }
    deployment.stop();
    variables.put("NEW_DATA", folder.resolve("last").toString());
    assertThat(follow("The recovery kit is lost")).contains("Recovered checkpoint");
  }

  /**
   * Returns all that was printed. Only the lines that a shell could not return from are imitated.
   */
  private String follow(String heading) {
    StringBuilder printed = new StringBuilder();
    for (String line : runbook.take(heading)) {
      if (line.startsWith("./sealgate up ")) {
        up(shell(line.replace("./sealgate up", "printf '%s\\n'")).out().lines().toList());
      } else {
        Command command = shell(line);
        assertThat(command.status())
            .as("%s%n%s%s", line, command.out(), command.err())
            .isEqualTo(line.endsWith("# exits 1") ? 1 : 0);
        printed.append(command.out()).append(command.err());
      }
    }
    return printed.toString();
  }

  /** The harness adds free ports, and sources the new client.env. */
  private void up(List<String> arguments) {
    assertThat(arguments.getFirst()).isEqualTo("--data");
    deployment = new Deployment(Path.of(arguments.get(1)).getParent());
    deployment.flags(arguments.subList(2, arguments.size()).toArray(String[]::new)).start();
  }

  private Command shell(String line) {
    variables.put("DATA", deployment.data().toString());
    if (deployment.isStarted()) {
      variables.put("MONITOR", "http://127.0.0.1:" + deployment.port("metadataMonitor"));
    }
    boolean asks = line.startsWith("./sealgate recover ") && !line.contains("--verify");
    return deployment.shell(asks ? "yes\n" : "", variables, line);
  }

  private void assertKept() {
    try (Bucket bucket = bucket()) {
      bucket.assertHolds("kept", CONTENT);
    }
  }

  private Bucket bucket() {
    return deployment.endpoint().bucket("files");
  }
}
