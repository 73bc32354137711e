package io.sealgate.metadata.volumes;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.SITE;
import static io.sealgate.metadata.testing.Shared.freedAfterGrace;
import static io.sealgate.metadata.testing.TestDisk.GATEWAY;
import static io.sealgate.metadata.testing.TestDisk.held;
import static io.sealgate.metadata.testing.TestWriter.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.sealgate.contract.ChapSecrets;
import io.sealgate.contract.CreateVolumeRequest;
import io.sealgate.contract.CreateVolumeResponse;
import io.sealgate.contract.FindTargetsRequest;
import io.sealgate.contract.IscsiTarget;
import io.sealgate.contract.ListVolumesRequest;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.metadata.testing.TestDisk;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class BlockVolumesTest {
  private static final String VOLUMES = "/api/v1/volumes";
  private static final long GIB = 1L << 30;

  private final AdminClient admin = SERVICE.admin();
  private final TestDisk disk = SERVICE.newDisk();

  @Test
  void defaultsAreAGibibyteOfSmallBlocksWrittenThroughBehindChap() throws IOException {
    SITE.sql().sql("DELETE FROM gateways").update();
    SERVICE.heartbeat(GATEWAY, "[::1]:3260");
    JsonNode shown = disk.show();
    String secret = shown.at("/chap/secret").asString();
    String targetSecret = shown.at("/chap/targetSecret").asString();

    assertThat(shown.get("kind").asString()).isEqualTo("block");
    assertThat(shown.get("sizeBytes").asLong()).isEqualTo(GIB);
    assertThat(shown.get("blockSizeBytes").asInt()).isEqualTo(4096);
    assertThat(shown.get("writeBack").asBoolean()).isFalse();
    assertThat(shown.get("loggedIn").asBoolean()).isFalse();
    assertThat(shown.get("iscsiUrl").asString())
        .isEqualTo("iscsi://" + disk.name() + "%" + secret + "@[::1]:3260/" + disk.iqn() + "/0");
    assertThat(List.of(secret, targetSecret))
        .doesNotHaveDuplicates()
        .allMatch(text -> text.matches("[\\w-]{16}"));
    assertThat(admin.get(VOLUMES).json().values()).contains(shown);
    assertThat(find(FindTargetsRequest.newBuilder().setChapUser(disk.name())).getFirst().getChap())
        .isEqualTo(
            ChapSecrets.newBuilder()
                .setAccount(
                    SITE.sql()
                        .sql("SELECT id FROM chap_accounts WHERE name = ?")
                        .param(disk.name())
                        .query(Long.class)
                        .single())
                .setUser(disk.name())
                .setSecret(secret)
                .setTargetUser(disk.iqn())
                .setTargetSecret(targetSecret)
                .build());
    assertThat(SITE.dump())
        .contains(disk.name())
        .doesNotContain(secret, targetSecret, hex(secret), hex(targetSecret));
  }

  @Test
  void targetsAreFoundByNameUserOrLackOfChap() {
    SERVICE.heartbeat(GATEWAY, "localhost:3260");
    TestDisk open = SERVICE.newDisk("'chap':false");
    String bucket = SERVICE.newVolume().volume().getName();

    assertThat(open.show().has("chap")).isFalse();
    assertThat(open.show().get("iscsiUrl").asString()).doesNotContain("@", "%");
    assertThat(find(FindTargetsRequest.newBuilder().setWithoutChap(true)))
        .noneMatch(IscsiTarget::hasChap)
        .extracting(IscsiTarget::getIqn)
        .contains(open.iqn())
        .noneMatch(iqn -> iqn.endsWith(bucket));
    assertThat(find(FindTargetsRequest.newBuilder().setIqn(disk.iqn().toUpperCase(Locale.ROOT))))
        .extracting(IscsiTarget::getVolumeId)
        .containsExactly(disk.id());
    for (String user : List.of(open.name(), bucket, "", "a\0b")) {
      assertThat(find(FindTargetsRequest.newBuilder().setChapUser(user))).isEmpty();
    }
    for (String iqn :
        List.of(disk.name(), "iqn.2026-01.io.sealgate:" + bucket, disk.iqn() + "\0")) {
      assertThat(find(FindTargetsRequest.newBuilder().setIqn(iqn))).isEmpty();
    }
    assertFails(Status.Code.INVALID_ARGUMENT, () -> find(FindTargetsRequest.newBuilder()));
  }

  @Test
  void portalIsTheHoldersOrTheYoungestLiveGatewaysOrTheLastHeard() {
    SITE.sql().sql("DELETE FROM gateways").update();
    SERVICE.heartbeat(9, "");
    assertThat(disk.show().propertyNames()).contains("iqn").doesNotContain("portal", "iscsiUrl");
    SERVICE.heartbeat(1, "old:1");
    SERVICE.heartbeat(2, "young:2");
    SERVICE.heartbeat(1, "old:1");
    assertThat(portal()).isEqualTo("young:2");

    disk.attach(1);
    assertThat(portal()).isEqualTo("old:1");
    disk.expireLease();
    assertThat(portal()).isEqualTo("young:2");
    SITE.sql()
        .sql("UPDATE gateways SET last_heard_at = last_heard_at - interval '2 days'")
        .update();
    assertThat(portal()).isEqualTo("old:1");

    SERVICE.heartbeat(3, "new:3");
    assertThat(SITE.sql().sql("SELECT id FROM gateways").query(Long.class).list())
        .containsExactly(3L);
    for (String portal : List.of("host", "::1:3260", "a b:1", "$(id):1", "host:1\n")) {
      assertFails(Status.Code.INVALID_ARGUMENT, () -> SERVICE.heartbeat(3, portal));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'kind':'block','sizeBytes':0                            | positive multiple
          'kind':'block','sizeBytes':-4096                        | positive multiple
          'kind':'block','sizeBytes':4608                         | block size, 4 KiB
          'kind':'block','sizeBytes':4096,'blockSizeBytes':65536  | block size, 64 KiB
          'kind':'block','sizeBytes':4096,'blockSizeBytes':0      | block size must be
          'kind':'block','sizeBytes':1125899906846720             | at most 1 PiB
          'kind':'block','sizeBytes':99999999999999999999         | sizeBytes
          'sizeBytes':4096                                        | Only a block volume has a size
          'kind':'object','writeBack':true                        | write-back
          'chap':false                                            | CHAP
          """)
  void badChoicesCreateNothing(String fields, String cause) {
    admin.post(VOLUMES, "{'name':'never'," + fields + "}").assertProblem(400, cause);
    admin.get(VOLUMES + "/never").assertProblem(404, "no volume");
  }

  @Test
  void onlyABlockVolumeGrowsAndOnlyUpToTheLimit() {
    assertThat(resize(1L << 50).json().get("sizeBytes").asLong()).isEqualTo(1L << 50);
    resize(1L << 50).assertDone();
    resize((1L << 50) + 4096).assertProblem(400, "1 PiB");
    resize(GIB).assertProblem(409, "cannot shrink");
    resize(GIB + 512).assertProblem(400, "multiple");
    admin.patch(disk.path(), "{}").assertProblem(400, "sizeBytes");
    admin
        .patch(SERVICE.newVolume().path(), "{'sizeBytes':4096}")
        .assertProblem(400, "object volume");
    assertThat(disk.attach().getSizeBytes()).isEqualTo(1L << 50);
  }

  @Test
  void growingWaitsAWhileForTheHolderToHear() {
    disk.attach();
    CompletableFuture<AdminClient.Reply> growth =
        CompletableFuture.supplyAsync(() -> resize(2 * GIB));
    await().until(() -> disk.show().get("sizeBytes").asLong() == 2 * GIB);

    assertThat(growth).isNotDone();
    assertThat(SERVICE.heartbeat(GATEWAY, "", disk.lease()).getLeases(0).getSizeBytes())
        .isEqualTo(2 * GIB);
    growth.join().assertDone();
    assertThat(
            SITE.sql()
                .sql("SELECT lease_told_size_bytes FROM block_volumes WHERE volume_id = ?")
                .param(disk.id())
                .query(Long.class)
                .single())
        .isEqualTo(2 * GIB);
    // With no heartbeat, it gives up waiting.
    resize(3 * GIB).assertDone();
  }

  @Test
  void s3SeesOnlyThatTheNameIsTaken() {
    Volume volume = disk.attach().getVolume();
    disk.setUse(false);
    TestVolume asBucket = new TestVolume(SERVICE, volume);
    TestWriter writer = SERVICE.newWriter();

    assertThat(asBucket.lookup("").hasVolume()).isFalse();
    assertThat(SERVICE.rpc().listVolumes(ListVolumesRequest.getDefaultInstance()).getVolumesList())
        .doesNotContain(volume);
    assertThat(writer.commit(asBucket.put("a", writer.content()), asBucket.createUpload("a", "u")))
        .containsOnly(Refusal.NO_SUCH_VOLUME);
    assertThat(asBucket.deleteIfEmpty().getRefusal()).isEqualTo(Refusal.NO_SUCH_VOLUME);
    assertThat(
            SERVICE
                .rpc()
                .createVolume(
                    CreateVolumeRequest.newBuilder()
                        .setName(disk.name())
                        .setOwner("admin")
                        .build()))
        .isEqualTo(CreateVolumeResponse.newBuilder().setRefusal(Refusal.VOLUME_EXISTS).build());
    admin.post(VOLUMES, "{'name':'" + disk.name() + "'}").assertProblem(409, "already exists");
  }

  @Test
  void deletionWaitsForHostsAndSnapshotsAndThenFreesBlobsInSteps() {
    freedAfterGrace();
    TestWriter writer = SERVICE.newWriter();
    List<ByteString> blobs = Stream.generate(writer::newBlob).limit(2_500).toList();
    disk.attach();
    disk.apply(disk.next().addAllAdded(blobs.stream().map(blob -> held(blob, 1)).toList()));
    writer.settle();
    disk.snapshot("kept").assertDone();

    assertThat(disk.show().get("loggedIn").asBoolean()).isTrue();
    admin.delete(disk.path() + "?force=true").assertProblem(409, "logged in");
    disk.setUse(false);
    admin.delete(disk.path() + "?force=true").assertProblem(409, "has snapshots");
    disk.deleteSnapshot("kept").assertDone();
    disk.delete().assertDone();

    assertThat(disk.setUse(true).getHeld()).isFalse();
    assertThat(SERVICE.claim()).isEmpty();
    assertThat(
            SITE.sql()
                .sql("SELECT count(*) FROM held_blobs WHERE volume_id = ?")
                .param(disk.id())
                .query(Long.class)
                .single())
        .isEqualTo(500);
    assertThat(freedAfterGrace().containsAll(blobs)).isTrue();
  }

  @Test
  void statisticsComeFromCommitsSnapshotsAndReports() {
    TestWriter writer = SERVICE.newWriter();
    disk.attach();
    disk.apply(
        disk.next()
            .setRoot(ByteString.copyFrom(new byte[192]))
            .setMappedBytes(1)
            .setAssessedBytes(30));
    disk.snapshot("long-root").assertDone();
    disk.apply(
        disk.next()
            .addAdded(held(writer.newBlob(), 9000))
            .setMappedBytes(8192)
            .setIntegrityBytes(70)
            .setCounterIntervals(2)
            .setAssessedBytes(10)
            .setRandomBytes(10));

    assertThat(disk.stats().properties())
        .containsAll(
            JsonMapper.shared()
                .readTree(
                    """
                    {"logicalBytes": 8192, "integrityBytes": 70, "largestTrustedRecordBytes": 200,
                     "randomBlockFraction": 0.25, "sizeBytes": 1073741824, "storedBytes": 9000,
                     "counterIntervals": 2, "snapshots": 1}
                    """)
                .properties());
    assertThat(disk.stats().has("objects")).isFalse();
  }

  private AdminClient.Reply resize(long sizeBytes) {
    return admin.patch(disk.path(), "{'sizeBytes':" + sizeBytes + "}");
  }

  private String portal() {
    return disk.show().get("portal").asString();
  }

  private static List<IscsiTarget> find(FindTargetsRequest.Builder request) {
    return SERVICE.blocks().findTargets(request.build()).getTargetsList();
  }

  private static String hex(String text) {
    return HexFormat.of().formatHex(text.getBytes(UTF_8));
  }
}
