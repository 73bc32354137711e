package io.sealgate.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Command;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Service;
import io.sealgate.it.harness.Signals;
import io.sealgate.it.harness.Wait;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * {@code ./sealgate up}: how it starts, refuses, stops and recovers. Starts are slow, so most tests
 * share one data folder, whose path would trip careless quoting.
 */
@ExtendWith(Deployments.class)
class UpIT {
  private static final byte[] CONTENT = "the only copy".getBytes(UTF_8);
  private static final List<String> SECRETS = List.of("AWS_SECRET_ACCESS_KEY", "SEALGATE_TOKEN");

  private static Path folder;
  private static Deployment gate;
  private static Map<String, String> firstClientEnv;

  @TempDir Path scratch;

  @BeforeAll
  static void storeAnObject(@TempDir Path parent) throws IOException {
    folder = parent.toRealPath().resolve("Zoë's 100% #1, $HOME");
    gate = sameCommand().start();
    firstClientEnv = gate.clientEnv();
    try (Bucket bucket = gate.endpoint().bucket("kept").create()) {
      bucket.put("key", CONTENT);
    }
  }

  @AfterAll
  static void stop() {
    gate.close();
  }

  @Test
  void theDataFolderIsLaidOutAsDocumented() throws IOException {
    running();
    assertThat(mode(gate.data().resolve("client.env"))).isEqualTo("rw-------");
    assertThat(mode(gate.data().resolve("trusted"))).isEqualTo("rwx------");
    assertThat(gate.data().resolve("client.env"))
        .content()
        .matches(
            """
            export AWS_ENDPOINT_URL=http://127.0.0.1:%d
            export AWS_ACCESS_KEY_ID=\\w+
            export AWS_SECRET_ACCESS_KEY=[^\\s']+
            export AWS_REGION=us-east-1
            export SEALGATE_URL=http://127.0.0.1:%d
            export SEALGATE_TOKEN=[^\\s']+
            """
                .formatted(gate.port("s3"), gate.port("admin")));
    assertThat(commandLine(gate.pid(Service.GATEWAY)))
        .containsSubsequence("-Xmx", "-Xmx300m", "sealgate-gateway.jar");
    assertThat(commandLine(gate.pid(Service.METADATA))).contains("sealgate-metadata-service.jar");
    assertThat(gate.data().resolve("trusted/postgres/postmaster.pid"))
        .content()
        .startsWith(gate.pid(Service.POSTGRES) + "\n");
  }

  @Test
  void secretsAreInNoOutputLogOrCommandLine() throws IOException {
    running();
    String password = Files.readString(gate.data().resolve("trusted/postgres.password")).strip();
    List<String> secrets =
        Stream.concat(SECRETS.stream().map(gate.clientEnv()::get), Stream.of(password)).toList();
    for (Service service : Service.values()) {
      assertThat(gate.output() + gate.log(service) + commandLine(gate.pid(service)))
          .doesNotContain(secrets);
    }
  }

  @Test
  void thePrintedInstructionsWork() throws IOException {
    followInstructions(running());
  }

  @Test
  void withACertificateEverythingIsHttps() throws IOException {
    String certificate = scratch.resolve("my cert.pem").toString();
    String key = scratch.resolve("my key.pem").toString();
    Command.tool(
        "sh",
        "-c",
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -out \"$0\" -keyout \"$1\""
            + " -addext subjectAltName=IP:127.0.0.1",
        certificate,
        key);
    try (Deployment secure =
        new Deployment(scratch).flags("--tls-cert", certificate, "--tls-key", key).start()) {
      assertThat(secure.clientEnv())
          .containsEntry("AWS_ENDPOINT_URL", "https://127.0.0.1:" + secure.port("s3"))
          .containsEntry("SEALGATE_URL", "https://127.0.0.1:" + secure.port("admin"))
          .containsEntry("AWS_CA_BUNDLE", certificate)
          .containsEntry("SEALGATE_CA_BUNDLE", certificate);
      followInstructions(secure);
      secure.sealgate(Map.of("SEALGATE_CA_BUNDLE", ""), "events").failedNaming("cannot trust");
    }
  }

  @Test
  void aFolderInUseIsRefusedAndLeftAlone() throws IOException {
    running();
    Path clientEnv = gate.data().resolve("client.env");
    Object written = Files.getLastModifiedTime(clientEnv);
    List<Long> pids = pids();

    gate.startAndAwaitExit().failedNaming("already in use");
    assertThat(Files.getLastModifiedTime(clientEnv)).isEqualTo(written);
    assertThat(pids()).isEqualTo(pids);
    assertNothingLost();
  }

  @Test
  void aTakenPortIsNamed() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String port = Integer.toString(taken.getLocalPort());
      assertRefuses(new Deployment(scratch).flags("--s3-port", port), "port " + port);
      assertRefuses(new Deployment(scratch).flags("--console-port", port), "port " + port);
    }
  }

  @Test
  void aBadBackendIsNamed() throws IOException {
    Path file = Files.createFile(scratch.resolve("not-a-folder"));
    assertRefuses(new Deployment(scratch).flags("--backend", file.toUri().toString()), "backend");
  }

  @Test
  void aWrongMasterKeyIsNamedAndHarmsNothing() throws IOException {
    gate.close();
    Path file = gate.data().resolve("trusted/master.key");
    byte[] right = Files.readAllBytes(file);
    byte[] wrong = right.clone();
    wrong[wrong.length / 2] = (byte) (wrong[wrong.length / 2] == '1' ? '2' : '1');
    Files.write(file, wrong);
    try {
      assertRefuses(gate, "master key");
    } finally {
      Files.write(file, right);
    }
    gate.start();
    assertNothingLost();
  }

  @Test
  void eachKilledServiceComesBackAndSigtermThenStopsAll() {
    running();
    for (Service service : Service.values()) {
      long killed = gate.pid(service);
      gate.signal(service, "KILL");
      Wait.until(service + " is restarted", () -> gate.pid(service) != killed);
    }
    assertNothingLost();
    assertThat(gate.output())
        .contains("the gateway was ended by signal 9", "Restarting PostgreSQL");

    assertThat(gate.stop()).isZero();
    assertThat(gate.log(Service.POSTGRES)).endsWith("database system is shut down\n");
    assertThat(gate.data().resolve("run/gateway.pid")).doesNotExist();
  }

  @Test
  void startsAgainAfterAllWereKilledAndTheirPidsReused() throws IOException {
    running();
    // Frozen first, or PostgreSQL would see up die and stop cleanly.
    gate.signal(Service.POSTGRES, "STOP");
    gate.killAll();
    Process stranger = new ProcessBuilder("sleep", "600").start();
    try {
      for (String name :
          List.of(
              "run/up",
              "run/gateway",
              "run/metadata",
              "run/postgres",
              "trusted/postgres/postmaster")) {
        Path file = gate.data().resolve(name + ".pid");
        Files.writeString(file, Files.readString(file).replaceFirst("\\d+", "" + stranger.pid()));
      }
      gate.start();
      assertNothingLost();
      assertThat(stranger.isAlive()).isTrue();
    } finally {
      stranger.destroyForcibly();
    }
  }

  @Test
  void theSameCommandTakesOverAfterTheGatewayWasKilled() {
    takesOverAfterKilling(Service.GATEWAY);
  }

  @Tag("full")
  @ParameterizedTest
  @EnumSource(names = {"METADATA", "POSTGRES"})
  void takesOverAfterKilling(Service service) {
    try (Deployment earlier = running()) {
      earlier.signal(service, "KILL");
      gate = sameCommand().start();
      assertThat(earlier.upProcess().isAlive()).isFalse();
      assertThat(earlier.stop()).isZero();
    }
    assertNothingLost();
  }

  @Test
  void whatAKilledUpLeftBehindIsStopped() {
    Deployment earlier = running();
    List<ProcessHandle> leftovers = earlier.upProcess().descendants().toList();
    try {
      // Frozen, they cannot notice that up is gone.
      Signals.send("STOP", leftovers);
      earlier.upProcess().destroyForcibly();
      gate = sameCommand().start();
      assertThat(leftovers).allMatch(process -> process.info().command().isEmpty());
    } finally {
      earlier.killAll();
    }
    assertNothingLost();
  }

  @Tag("full")
  @Test
  void ctrlCIsACleanStop() {
    try (Deployment inTerminal =
        new Deployment(scratch).wrappedIn("env", "--default-signal=INT", "setsid").start()) {
      ProcessHandle up = inTerminal.upProcess();
      Command.tool("bash", "-c", "kill -INT -- -" + up.pid());
      Wait.until("up ends", () -> !up.isAlive());
      assertThat(inTerminal.stop()).isZero();
      assertThat(inTerminal.output()).endsWith("Stopping.\n").doesNotContain("warning");
    }
  }

  @Tag("full")
  @Test
  void theSameFolderRunsWhereUserNamespacesAreForbidden() throws IOException {
    gate.close();
    Path unshare = Files.writeString(scratch.resolve("unshare"), "#!/bin/sh\nexit 1\n");
    Files.setPosixFilePermissions(unshare, PosixFilePermissions.fromString("rwx------"));
    Map<String, String> path = Map.of("PATH", scratch + ":" + System.getenv("PATH"));
    try (Deployment confined = sameCommand().environment(path).start();
        Bucket bucket = confined.endpoint().bucket("kept")) {
      bucket.assertHolds("key", CONTENT);
    }
    gate.start();
    assertNothingLost();
  }

  private static Deployment sameCommand() {
    return new Deployment(folder).environment(Map.of("SEALGATE_GATEWAY_OPTS", "-Xmx300m"));
  }

  private static Deployment running() {
    return gate.isStarted() ? gate : gate.start();
  }

  private static void assertNothingLost() {
    for (String name : List.of("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "SEALGATE_TOKEN")) {
      assertThat(gate.clientEnv()).containsEntry(name, firstClientEnv.get(name));
    }
    try (Bucket bucket = gate.endpoint().bucket("kept")) {
      Wait.untilServed(() -> bucket.assertHolds("key", CONTENT));
    }
    Wait.untilAsserted(() -> assertThat(gate.json("events")).isEmpty());
  }

  private static void assertRefuses(Deployment deployment, String cause) throws IOException {
    deployment.startAndAwaitExit().failedNaming(cause);
    assertThat(deployment.data().resolve("client.env")).doesNotExist();
    String data = deployment.data().toRealPath().toString();
    assertThat(ProcessHandle.allProcesses().map(process -> commandLine(process.pid())))
        .noneMatch(line -> line.contains(data));
  }

  /** Runs, word for word, what up last printed after "To connect". */
  private void followInstructions(Deployment deployment) throws IOException {
    String last = "./sealgate volume stats files\n";
    Wait.until("up has said how to connect", () -> deployment.output().contains(last));
    String output = deployment.output();
    int end = output.lastIndexOf(last) + last.length();
    String instructions = output.substring(output.lastIndexOf("  source ", end), end);

    Path home = Files.createDirectories(scratch.resolve("home/FOLDER")).getParent();
    Files.write(home.resolve("FOLDER/letter"), CONTENT);
    Files.createSymbolicLink(home.resolve("sealgate"), Deployment.HOME.resolve("sealgate"));
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.keySet().removeIf(name -> name.matches("(AWS|RCLONE|RESTIC|XDG)_.*"));
    environment.put("HOME", home.toString());
    environment.put("RESTIC_PASSWORD", "for tests");
    environment.put("AWS_EC2_METADATA_DISABLED", "true");
    environment.put("SEALGATE_NO_BUILD", "1");
    String check = "aws s3 ls --recursive s3://files";
    Command shell = Command.run(environment, List.of("bash", "-ec", "cd\n" + instructions + check));
    assertThat(shell.succeeded().out())
        .contains(" aws/letter\n", " rclone/letter\n", " restic/snapshots/", "Logical size");
  }

  private static List<Long> pids() {
    return Stream.of(Service.values()).map(gate::pid).toList();
  }

  private static String commandLine(long pid) {
    try {
      return new String(Files.readAllBytes(Path.of("/proc/" + pid + "/cmdline")), UTF_8);
    } catch (IOException ended) {
      return "";
    }
  }

  private static String mode(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
