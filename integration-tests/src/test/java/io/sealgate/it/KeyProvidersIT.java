package io.sealgate.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Command;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.SecondReplica;
import io.sealgate.it.harness.Service;
import io.sealgate.it.harness.SoftHsm;
import io.sealgate.it.harness.Vault;
import io.sealgate.it.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The master key in a real Vault, in SoftHSM and behind a passphrase, under {@code up}. */
@Tag("full")
@ExtendWith(Deployments.class)
class KeyProvidersIT {
  private static final String PASSPHRASE = "seven green herons";
  private static final String NEXT_PASSPHRASE = "eight grey cranes";
  private static final byte[] CONTENT = Content.TEXT.bytes(100_000, 7);

  @TempDir Path folder;
  private Vault vault;
  private SoftHsm hsm;
  private String token;
  private Deployment gate;

  @BeforeEach
  void configure() throws IOException {
    vault = new Vault(folder.resolve("vault"));
    hsm = new SoftHsm(folder.resolve("hsm"));
    token = vault.newKey("sealgate");
    write("token", "\uFEFF" + token + "\r\n");
    write("root-token", vault.rootToken());
    write("pin", SoftHsm.PIN + "\n");
    write("passphrase", PASSPHRASE + "\n");
    write(
        "providers",
        """
        [words]
        type = passphrase
        passphrase-file = passphrase
        [vault]
        type = vault
        url = %1$s
        ca-file = %2$s
        key = sealgate
        token-file = token
        [mistyped]
        type = vault
        url = %1$s
        ca-file = %2$s
        key = saelgate
        token-file = root-token
        [untrusted]
        type = vault
        url = %1$s
        key = sealgate
        token-file = token
        [hsm]
        type = pkcs11
        library = %3$s
        slot = %4$s
        pin-file = pin
        [empty-slot]
        type = pkcs11
        library = %3$s
        slot-index = 7
        pin-file = pin
        """
            .formatted(vault.url(), vault.caFile(), SoftHsm.library(), hsm.slot()));
    gate = new Deployment(folder).environment(hsm.environment());
  }

  @AfterEach
  void stop() {
    try {
      gate.close();
    } finally {
      vault.close();
    }
  }

  @Test
  void keyVisitsEveryProviderWhileTwoReplicasServeClients() throws Exception {
    start("file");
    gate.admin().post("/volumes", Map.of("name", "disk", "kind", "block"));
    JsonNode chap = gate.admin().get("/volumes/disk").get("chap");
    Set<String> fingerprints = new HashSet<>();
    try (SecondReplica second =
            new SecondReplica(
                gate, folder.resolve("second"), folder.resolve("providers"), hsm.environment());
        Bucket bucket = gate.endpoint().bucket("busy").create();
        Load load = new Load(bucket)) {
      Wait.until("both take part", () -> status().get("replicas").asInt() == 2);
      for (String provider : List.of("words", "vault", "hsm", "file")) {
        JsonNode moved = gate.json("master-key", "move", provider, "--wait");
        write("passphrase", PASSPHRASE + "\n" + NEXT_PASSPHRASE + "\n");
        load.awaitMoreWrites(20);
        JsonNode rotated = second.admin().post("/master-key/rotate", Map.of());
        gate.admin().post("/master-key/check", Map.of());

        for (JsonNode key : List.of(moved, rotated)) {
          assertThat(key.get("provider").asString()).isEqualTo(provider);
          fingerprints.add(key.get("fingerprint").asString());
        }
        assertThat(second.admin().get("/volumes/disk").get("chap")).isEqualTo(chap);
        assertNoSecretShows();
      }
      load.assertNothingLost(bucket);
    }

    assertThat(fingerprints).hasSize(8);
    gate.restart(vault::seal);
    assertNothingLost();
  }

  @Test
  void vaultThatIsDownOrWrongLosesNothing() throws Exception {
    start("vault");
    assertThat(gate.data().resolve("trusted/master.key")).doesNotExist();
    JsonNode before = status().get("fingerprint");
    gate.sealgate("master-key", "move", "mistyped").failedNaming("key not found");
    assertThat(vault.run("list", "transit/keys").out()).doesNotContain("saelgate");
    gate.sealgate("master-key", "move", "untrusted").failedNaming("not trusted");
    write("token", "hvs.expired");
    gate.sealgate("master-key", "check").failedNaming("permission denied");
    write("token", token);
    vault.signal("STOP");
    gate.sealgate("master-key", "check").failedNaming("in 10 s); try again later");
    vault.signal("CONT");

    vault.seal();
    gate.sealgate("master-key", "rotate").failedNaming("sealed); try again later");
    gate.admin().createVolume("made-meanwhile", "merkle");
    assertNothingLost();
    assertThat(status().get("fingerprint")).isEqualTo(before);
    gate.stop();
    gate.startAndAwaitExit().failedNaming("try again later");
    vault.unseal();

    String providers = Files.readString(folder.resolve("providers"));
    write("token", vault.newKey("other"));
    write("providers", providers.replace("key = sealgate", "key = other"));
    gate.startAndAwaitExit().failedNaming("whose fingerprint is " + before.asString());
    write("token", token);
    write("providers", providers);
    // Vault's own schedule may add versions at any time.
    vault.run("write", "-f", "transit/keys/sealgate/rotate");
    vault.run("write", "transit/keys/sealgate/config", "min_encryption_version=2");
    gate.start();
    assertThat(gate.json("master-key", "rotate").get("reference").asString())
        .isEqualTo("version 3");
    vault.run(
        "write",
        "transit/keys/sealgate/config",
        "min_encryption_version=3",
        "min_decryption_version=3");
    gate.restart(() -> {});
    assertNothingLost();
    assertNoSecretShows();
  }

  @Test
  void tokenThatIsAbsentOrGivenAWrongPinLosesNothing() throws Exception {
    start("hsm");
    gate.sealgate("master-key", "move", "empty-slot").failedNaming("try again later");
    write("pin", "wrong-" + SoftHsm.PIN);
    gate.sealgate("master-key", "rotate").failedNaming("PIN that the token has refused");
    write("pin", SoftHsm.PIN);
    assertThat(gate.json("master-key", "rotate").get("generation").asInt()).isEqualTo(2);
    gate.stop();

    hsm.unplug();
    gate.startAndAwaitExit().failedNaming("try again later");
    hsm.plugIn();
    String providers = Files.readString(folder.resolve("providers"));
    SoftHsm other = new SoftHsm(folder.resolve("other-hsm"));
    write("providers", providers.replace("slot = " + hsm.slot(), "slot = " + other.slot()));
    gate.environment(other.environment()).startAndAwaitExit().failedNaming("has no key labelled");
    write("providers", providers);

    gate.environment(hsm.environment()).start();
    assertNothingLost();
    assertNoSecretShows();
  }

  @Test
  void killBetweenTheCommitAndTheEndOfAChangeLosesNothing() throws Exception {
    start("file");
    try (Connection database = gate.database();
        Statement statement = database.createStatement()) {
      // The rewrapping cannot get past this row, so the kill finds the change unfinished.
      database.setAutoCommit(false);
      statement.execute("SELECT FROM deployment FOR SHARE");
      CompletableFuture<Command> rotation =
          CompletableFuture.supplyAsync(() -> gate.sealgate("master-key", "rotate"));
      Wait.until("the commit", () -> status().get("rewrapping").asBoolean());
      gate.killAll();
      rotation.join();
    }

    gate.start();
    assertThat(gate.json("master-key", "show", "--wait").get("generation").asInt()).isEqualTo(2);
    assertThat(gate.data().resolve("trusted/master.key")).content().hasLineCount(1);
    assertNothingLost();
  }

  private void start(String provider) {
    gate.flags(
            "--key-providers",
            folder.resolve("providers").toString(),
            "--first-key-provider",
            provider)
        .start();
    try (Bucket bucket = gate.endpoint().bucket("kept").create()) {
      bucket.put("object", CONTENT);
    }
  }

  private JsonNode status() {
    return gate.admin().get("/master-key");
  }

  private void assertNothingLost() {
    try (Bucket bucket = gate.endpoint().bucket("kept")) {
      bucket.assertHolds("object", CONTENT);
    }
  }

  private void assertNoSecretShows() throws Exception {
    StringBuilder shown = new StringBuilder(gate.output()).append(status());
    for (Service service : Service.values()) {
      shown.append(gate.log(service));
      shown.append(Files.readString(Path.of("/proc/" + gate.pid(service) + "/cmdline")));
    }
    String text = shown.append(CatalogDump.of(gate)).toString();
    assertThat(text.contains(HexFormat.of().formatHex("object".getBytes(UTF_8)))).isTrue();
    assertThat(List.of(token, vault.rootToken(), SoftHsm.PIN, PASSPHRASE, NEXT_PASSPHRASE))
        .noneMatch(text::contains)
        .noneMatch(secret -> text.contains(HexFormat.of().formatHex(secret.getBytes(UTF_8))));
  }

  private void write(String name, String content) throws IOException {
    Files.writeString(folder.resolve(name), content);
  }
}
