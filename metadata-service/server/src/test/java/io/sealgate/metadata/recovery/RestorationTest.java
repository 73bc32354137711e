package io.sealgate.metadata.recovery;

import static io.sealgate.metadata.testing.Shared.POSTGRES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.contract.Commit;
import io.sealgate.contract.Content;
import io.sealgate.contract.GetVolumeKeyRequest;
import io.sealgate.metadata.checkpoints.CheckpointKey;
import io.sealgate.metadata.deployment.DeploymentOpener;
import io.sealgate.metadata.keys.Secret;
import io.sealgate.metadata.testing.RunningService;
import io.sealgate.metadata.testing.Site;
import io.sealgate.metadata.testing.TestCheckpoint;
import io.sealgate.metadata.testing.TestDisk;
import io.sealgate.metadata.testing.TestUser;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import io.sealgate.sharing.checkpoint.CheckpointHead;
import io.sealgate.sharing.checkpoint.HeadSigner;
import io.sealgate.sharing.checkpoint.RecoveryOrder;
import io.sealgate.sharing.pgp.PgpIdentity;
import io.sealgate.sharing.pgp.PrivateKeyFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestorationTest {
  /** A recovery changes these on purpose, or does not carry them. */
  private static final String MAY_DIFFER =
      "audit_log|backends|blobs|block_volumes|checkpointing|checkpoints|flyway_schema_history|incarnations|mirror|timeline|volumes|writers";

  private static final PgpIdentity ESCROW = PrivateKeyFile.generate("escrow").unlock(new char[0]);

  @TempDir static Path folder;
  private static Site site;
  private static RunningService service;
  private static TestVolume volume;
  private static TestDisk disk;
  private static CheckpointHead head;
  private static Map<String, String> tables;

  @BeforeAll
  static void takeOneOfSeveralPieces() throws IOException {
    site = new Site(POSTGRES);
    service = new RunningService(site);
    service
        .admin()
        .put(
            "/api/v1/escrow",
            "{'threshold':2,'shares':3,'publicKey':'"
                + ESCROW.certificate().armoured().replace("\n", "\\n")
                + "'}")
        .assertDone();
    volume = service.newVolume();
    TestWriter writer = service.newWriter();
    Content content = writer.content();
    writer.apply(
        IntStream.range(0, 5000)
            .mapToObj(i -> volume.put("k\0\t\n\\é" + i + "x".repeat(900), content))
            .toArray(Commit[]::new));
    writer.apply(volume.createUpload("a", "u"), volume.putPart("a", "u", 1, writer.content()));
    disk = service.newDisk();
    disk.attach();
    disk.apply(disk.next().addAdded(TestDisk.held(writer.newBlob(), 10)));
    disk.snapshot("monday").assertDone();
    TestUser.member(service).newAccessKey();

    TestCheckpoint checkpoint = TestCheckpoint.store(service);
    assertThat(checkpoint.blobs()).hasSizeGreaterThan(3);
    tables = digests(site);
    head = checkpoint.head();
    Files.write(folder.resolve("pieces"), checkpoint.pieces().toByteArray());
  }

  @AfterAll
  static void stop() throws IOException {
    service.close();
    site.close();
  }

  @Test
  void theMasterKeyBringsBackEveryTableAsANewIncarnation() throws Exception {
    try (Site other = new Site(POSTGRES)) {
      restore(other, site.masterKeyFile(), null, "pieces");

      assertThat(digests(other))
          .isEqualTo(tables)
          .containsKeys("objects", "parts", "held_blobs", "snapshots", "volume_keys");
      assertThat(ask(other, "SELECT count(lease_token) FROM block_volumes")).isEqualTo("0");
      assertThat(
              ask(
                  other,
                  "SELECT string_agg(number || cause || collectable, ' ' ORDER BY number) FROM incarnations"))
          .isEqualTo("1createdfalse 4recoveredtrue");
      assertThat(ask(other, "SELECT wanted FROM checkpointing")).isEqualTo("10");
      assertThat(ask(other, "SELECT string_agg(id || url || state, ' ') FROM live_backends"))
          .isEqualTo("2file:///leftcomplete");
      assertThatThrownBy(() -> restore(other, site.masterKeyFile(), null, "pieces"))
          .hasMessageContaining("holds a deployment already");
    }
  }

  @Test
  void theEscrowKeyBringsBackTheSameSecretsUnderANewMasterKey() throws Exception {
    try (Site other = new Site(POSTGRES)) {
      restore(
          other,
          other.masterKeyFile(),
          Base64.getEncoder().encodeToString(ESCROW.decrypt(head.escrow().encryptedKey())),
          "pieces");

      try (RunningService recovered = new RunningService(other)) {
        for (String key : List.of("accessKeyId", "secretAccessKey", "token")) {
          assertThat(recovered.ready(key)).isEqualTo(service.ready(key));
        }
        GetVolumeKeyRequest key =
            GetVolumeKeyRequest.newBuilder().setKeyVersion(volume.volume().getKeyVersion()).build();
        assertThat(recovered.rpc().getVolumeKey(key)).isEqualTo(service.rpc().getVolumeKey(key));
        assertThat(
                recovered
                    .admin()
                    .get("/api/v1/audit/verification")
                    .done()
                    .get("intact")
                    .asBoolean())
            .isTrue();
        assertThat(TestCheckpoint.store(recovered).head().masterKey().fingerprint())
            .isNotEqualTo(head.masterKey().fingerprint());
      }
    }
  }

  @Test
  void aWrongKeyOrAChangedPieceLeavesNoDeployment() throws Exception {
    Path wrong =
        Files.writeString(
            folder.resolve("wrong"),
            Base64.getEncoder().encodeToString(Secret.randomKey().reveal()));
    byte[] changed = Files.readAllBytes(folder.resolve("pieces"));
    changed[changed.length - 100] ^= 1;
    Files.write(folder.resolve("changed"), changed);

    try (Site other = new Site(POSTGRES)) {
      assertThatThrownBy(() -> restore(other, wrong, null, "pieces"))
          .hasMessageContaining("is not the one");
      assertThatThrownBy(() -> restore(other, site.masterKeyFile(), null, "changed"))
          .hasMessageContaining("does not open");

      assertThat(DeploymentOpener.exists(other.dataSource())).isFalse();
    }
  }

  @Test
  void theMasterKeyRefusesAHeadThatSomeoneElseSignedAgain() {
    CheckpointHead redated =
        new CheckpointHead(
            head.format(),
            head.deployment(),
            head.incarnation(),
            99,
            Instant.now().toString(),
            head.schema(),
            head.pieces(),
            head.masterKey(),
            null,
            new HeadSigner(new byte[32]).fingerprint());

    assertThatThrownBy(() -> CheckpointKey.openWithMasterKey(redated, site.keyProviders()))
        .hasMessageContaining("someone else");
  }

  private static void restore(Site target, Path masterKey, String escrowedKey, String pieces)
      throws Exception {
    RecoveryOrder order =
        new RecoveryOrder(
            head,
            folder.resolve(pieces).toString(),
            3,
            9,
            Map.of(2, "file:///left"),
            "",
            "",
            "",
            masterKey.toString(),
            null,
            escrowedKey,
            false);
    new Restoration(
            RecoveryOrder.read(new ByteArrayInputStream(order.encode())), target.dataSource())
        .run();
  }

  private static Map<String, String> digests(Site of) {
    return of
        .sql()
        .sql(
            "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() AND tablename !~ ?")
        .param("^(" + MAY_DIFFER + ")$")
        .query(String.class)
        .list()
        .stream()
        .collect(
            Collectors.toMap(
                table -> table,
                table ->
                    ask(
                        of,
                        "SELECT md5(coalesce(string_agg(t::text, '' ORDER BY t::text), '')) FROM "
                            + table
                            + " t")));
  }

  private static String ask(Site of, String sql) {
    return of.sql().sql(sql).query(String.class).single();
  }
}
