package io.sealgate.metadata.gc;

import static io.sealgate.metadata.testing.Shared.POSTGRES;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Attestation;
import io.sealgate.contract.Commit;
import io.sealgate.contract.Content;
import io.sealgate.contract.DeletionReport;
import io.sealgate.contract.GcTask;
import io.sealgate.contract.GcTaskResult;
import io.sealgate.contract.MoveObjects.Twins;
import io.sealgate.contract.NextGcTaskRequest;
import io.sealgate.contract.NominateRequest;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.ReadsReport;
import io.sealgate.contract.ReportDamageRequest;
import io.sealgate.contract.SharedBlob;
import io.sealgate.contract.WriterReport;
import io.sealgate.metadata.garbage.BlobId;
import io.sealgate.metadata.testing.RunningService;
import io.sealgate.metadata.testing.Site;
import io.sealgate.metadata.testing.TestDisk;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import tools.jackson.databind.JsonNode;

/** Plays the gateway's part in collections, on a deployment of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class GcTest {
  private static final NextGcTaskRequest CALLER =
      NextGcTaskRequest.newBuilder().setReader(1).setGateway(TestDisk.GATEWAY).build();

  private final Site site = new Site(POSTGRES);
  private final RunningService service = new RunningService(site);
  private final GcSteps steps = service.component(GcSteps.class);
  private final List<GcTask> tasks = new ArrayList<>();
  private final Set<ByteString> freed = new HashSet<>();
  private TestVolume volume;
  private TestWriter writer;

  GcTest() throws IOException {}

  @BeforeEach
  void startClean() {
    sql("DELETE FROM writers");
    sql("DELETE FROM readers");
    collect("{'graceSeconds':1}");
    tasks.clear();
    volume = service.newVolume();
    writer = service.newWriter();
  }

  @AfterEach
  void deleteVolume() {
    service.admin().delete(volume.path() + "?force=true").assertDone();
  }

  @AfterAll
  void stop() throws IOException {
    service.close();
    site.close();
  }

  @Test
  void anUploadEndsOnlyWhenItsLatestPartIsOld() {
    Content idle = writer.content();
    writer.apply(
        volume.createUpload("a", "idle"),
        volume.putPart("a", "idle", 1, idle),
        volume.createUpload("a", "empty"),
        volume.createUpload("a", "slow"),
        volume.putPart("a", "slow", 1, writer.content()));
    sql("UPDATE uploads SET created_epoch_seconds = created_epoch_seconds - 8 * 86400");
    sql("UPDATE parts SET modified_epoch_seconds = modified_epoch_seconds - 8 * 86400");
    writer.apply(volume.putPart("a", "slow", 2, writer.content()), volume.createUpload("b", "new"));
    writer.settle();

    JsonNode run = collect("{'graceSeconds':1}");

    assertThat(run.get("endedUploads").asLong()).isEqualTo(2);
    assertThat(run.at("/kept/openUploads").asLong()).isEqualTo(2);
    assertThat(volume.parts("a", "slow", 0, 9).getPartsList()).hasSize(2);
    assertThat(freed).containsExactly(idle.getBlobs(0));
    assertThat(collect("{'uploadIdleSeconds':0}").get("endedUploads").asLong()).isEqualTo(2);
  }

  @Test
  void onlyHalfEmptyBlobsThatCanBeEmptiedAreCompactedAndCopiesCountOnce() {
    share("full", 10);
    writer.apply(volume.delete("full0"));

    List<Content> copied = share("copied", 2);
    writer.apply(volume.delete("copied0"));
    writer.apply(volume.copy("copied1", copied.get(1), "twin"));

    List<Content> withPart = share("withPart", 3);
    writer.apply(
        volume.createUpload("u", "u"),
        volume.putPart("u", "u", 1, withPart.get(0)),
        volume.delete("withPart0"),
        volume.delete("withPart1"));

    List<Content> damaged = share("damaged", 2);
    writer.apply(volume.delete("damaged0"));
    service
        .rpc()
        .reportDamage(
            ReportDamageRequest.newBuilder()
                .setVolumeId(volume.id())
                .setKey("damaged1")
                .setRoot(damaged.get(1).getRoot())
                .build());

    share("signed", 2);
    writer.apply(volume.delete("signed0"));
    site.sql()
        .sql("UPDATE objects SET attestation = ? WHERE key = 'signed1'")
        .param(Attestation.newBuilder().setSigner("ada").build().toByteArray())
        .update();

    writer.apply(volume.put("besideARefusal", shared(writer.newBlob(), 2)));

    collect("{}");

    assertThat(moved())
        .containsExactlyInAnyOrder(Set.of("copied1", "twin"), Set.of("besideARefusal"));
  }

  @Test
  void everyObjectIsHandedOutOnceHoweverManyThereAre() {
    for (int batch = 0; batch < 12; batch++) {
      List<Commit> puts = new ArrayList<>();
      for (int blob = 0; blob < 333; blob++) {
        ByteString id = writer.newBlob();
        for (int part = 0; part < 3; part++) {
          puts.add(volume.put(part + "/" + batch + "/" + blob, shared(id, 10)));
        }
      }
      writer.apply(puts.toArray(Commit[]::new));
    }

    collect("{}");

    assertThat(moved().size()).isEqualTo(12 * 999);
    assertThat(new HashSet<>(moved()).size()).isEqualTo(12 * 999);
  }

  @Test
  void aListingFreesOnlyWhatIsDeadForGoodAndOnlyAfterTheGracePeriod() {
    Content live = writer.content();
    writer.apply(volume.put("live", live));
    writer.settle();
    ByteString pending = writer.newBlob();
    TestWriter killed = service.newWriter();
    ByteString orphan = killed.newBlob();
    killed.report(WriterReport.newBuilder().setClose(true));
    ByteString foreign = ByteString.copyFrom(new BlobId(7, 7, 7).toBytes());

    JsonNode run =
        collect("{}", listing(List.of(live.getBlobs(0), pending, orphan, orphan, foreign), ""));

    assertThat(run.get("orphans").asLong()).isEqualTo(1);
    assertThat(freed).isEmpty();
    collect("{'graceSeconds':1}");
    assertThat(freed).containsExactly(orphan);
    writer.apply(volume.put("late", writer.content(pending)));
  }

  @Test
  void aFailedListingEndsTheCollectionAndAnEmptyOneCostsNothing() {
    Content dead = writer.content();
    writer.apply(
        volume.put("live", writer.content()), volume.put("dead", dead), volume.delete("dead"));
    writer.settle();

    JsonNode failed = collect("{'graceSeconds':1}", listing(List.of(), "it is away"));

    assertThat(failed.get("state").asString()).isEqualTo("failed");
    assertThat(failed.get("problem").asString()).contains("orphans", "it is away");
    assertThat(freed).isEmpty();
    assertThat(collect("{'graceSeconds':1}").get("state").asString()).isEqualTo("done");
    assertThat(freed).containsExactly(dead.getBlobs(0));
  }

  @Test
  void aBackendTooFullToCompactIsStillGivenRoom() {
    Content dead = writer.content();
    writer.apply(
        volume.put("a", shared(writer.newBlob(), 2)), volume.put("b", dead), volume.delete("b"));
    writer.settle();

    JsonNode run = collect("{'graceSeconds':1}", task -> task.hasMoveObjects() ? "no room" : "");

    assertThat(run.get("state").asString()).isEqualTo("failed");
    assertThat(freed).containsExactly(dead.getBlobs(0));
  }

  @Test
  void aBlockVolumeIsLeftToItsHolderAndThenAloneUntilItChanges() {
    TestDisk disk = service.newDisk();
    disk.attach(2);
    disk.apply(disk.next().addAdded(TestDisk.held(writer.newBlob(), 100)));
    service.admin().post("/api/v1/gc", "{}").assertDone();
    GcTask task = steps.next(CALLER);
    while (task.getMore()) {
      task = steps.next(CALLER);
    }
    assertThat(task.hasCompactVolume()).isFalse();
    assertThat(
            steps.next(CALLER.toBuilder().setGateway(2).build()).getCompactVolume().getVolumeId())
        .isEqualTo(disk.id());

    disk.attach();
    disk.setUse(false);
    assertThat(collect("{}").get("compactedVolumes").asLong()).isEqualTo(1);
    assertThat(collect("{}").get("compactedVolumes").asLong()).isZero();
    disk.delete().assertDone();
  }

  @Test
  void aTaskStaysWithItsGatewayWhileThatIsAlive() {
    NextGcTaskRequest other = CALLER.toBuilder().setReader(2).build();
    writer.apply(volume.put("a", shared(writer.newBlob(), 2)));
    service.rpc().reportReads(ReadsReport.newBuilder().setReader(1).setNumber(1).build());
    service.admin().post("/api/v1/gc", "{}").assertDone();
    GcTask task = steps.next(CALLER);
    while (task.getMore()) {
      task = steps.next(CALLER);
    }

    assertThat(steps.next(other).hasMoveObjects()).isFalse();
    sql("DELETE FROM readers");
    assertThat(steps.next(other).getMoveObjects()).isEqualTo(task.getMoveObjects());
    steps.finish(GcTaskResult.newBuilder().setToken(task.getToken()).setProblem("late").build());
    assertThat(service.admin().get("/api/v1/gc").done().has("problem")).isFalse();
  }

  @Test
  void aFailedDeleteEndsTheCollection() {
    service.admin().post("/api/v1/gc", "{}").assertDone();

    DeletionReport failure = DeletionReport.newBuilder().setProblem("it is read-only").build();
    steps.noteDeletion(failure);
    assertThat(steps.isUnderWay()).as("before it has come to deleting").isTrue();
    sql("UPDATE gc_run SET phase = 'DELETING'");
    steps.noteDeletion(failure);

    assertThat(service.admin().get("/api/v1/gc").done().get("state").asString())
        .isEqualTo("failed");
  }

  @Test
  void anIdleTimeOfZeroEndsEveryEarlierUploadOfAKeyButNoLaterOne() {
    writer.apply(
        IntStream.range(0, 250)
            .mapToObj(i -> volume.createUpload("a", "u" + i))
            .toArray(Commit[]::new));
    sql("UPDATE uploads SET created_epoch_seconds = created_epoch_seconds + 60 WHERE id = 'u7'");

    assertThat(collect("{'uploadIdleSeconds':0}").get("endedUploads").asLong()).isEqualTo(249);

    sql("UPDATE uploads SET created_epoch_seconds = created_epoch_seconds - 120");
    service.admin().post("/api/v1/gc", "{'uploadIdleSeconds':0}").assertDone();
    assertThat(collect("{}").get("endedUploads").asLong()).isZero();
  }

  @Test
  void aStepThatFailsInTheServiceEndsTheCollection() {
    sql("ALTER TABLE uploads RENAME id TO away");
    try {
      service.admin().post("/api/v1/gc", "{}").assertDone();
      steps.next(CALLER);
    } finally {
      sql("ALTER TABLE uploads RENAME away TO id");
    }

    assertThat(service.admin().get("/api/v1/gc").done().get("problem").asString())
        .contains("ending idle uploads");
  }

  @Test
  void theScheduleStartsOneUnlessItIsOff() {
    sql("UPDATE gc_run SET finished_at = now() - interval '7 h'");
    service
        .admin()
        .put("/api/v1/gc-schedule", "{'everySeconds':0,'uploadIdleSeconds':5}")
        .assertProblem(400, "a minute");
    service
        .admin()
        .put("/api/v1/gc-schedule", "{'everySeconds':0,'uploadIdleSeconds':604800}")
        .assertDone();
    assertThat(steps.next(CALLER).getMore()).isFalse();

    service
        .admin()
        .put("/api/v1/gc-schedule", "{'everySeconds':21600,'uploadIdleSeconds':604800}")
        .assertDone();
    assertThat(steps.next(CALLER).getMore()).isTrue();
  }

  private List<Content> share(String name, int parts) {
    ByteString blob = writer.newBlob();
    List<Content> contents = Stream.generate(() -> shared(blob, parts)).limit(parts).toList();
    writer.apply(
        IntStream.range(0, parts)
            .mapToObj(i -> volume.put(name + i, contents.get(i)))
            .toArray(Commit[]::new));
    return contents;
  }

  private Content shared(ByteString blob, int parts) {
    return writer.content(blob).toBuilder()
        .addSharedBlobs(
            SharedBlob.newBuilder().setId(blob).setLengthBytes(10 * parts).setParts(parts))
        .build();
  }

  private List<Set<String>> moved() {
    return tasks.stream()
        .flatMap(task -> task.getMoveObjects().getTwinsList().stream())
        .map(Twins::getObjectsList)
        .map(twins -> twins.stream().map(ObjectEntry::getKey).collect(Collectors.toSet()))
        .toList();
  }

  private Function<GcTask, String> listing(List<ByteString> blobs, String problem) {
    return task -> {
      steps.nominate(
          NominateRequest.newBuilder().setToken(task.getToken()).addAllBlobs(blobs).build());
      return problem;
    };
  }

  private JsonNode collect(String request) {
    return collect(request, task -> "");
  }

  /** Runs a collection to its end, with a second passing between its steps. */
  private JsonNode collect(String request, Function<GcTask, String> problemOf) {
    freed.clear();
    service.admin().post("/api/v1/gc", request).assertDone();
    while (steps.isUnderWay()) {
      sql(
          "UPDATE gc_run SET phase_began_at = phase_began_at - interval '1 h' WHERE phase = 'WRITERS'");
      sql(
          "UPDATE blobs SET unreferenced_at = unreferenced_at - interval '1 s' WHERE unreferenced_at IS NOT NULL");
      GcTask task = steps.next(CALLER);
      if (task.getToken() != 0) {
        tasks.add(task);
        steps.finish(
            GcTaskResult.newBuilder()
                .setToken(task.getToken())
                .setCompacted(task.hasCompactVolume() ? 1 : 0)
                .setProblem(problemOf.apply(task))
                .build());
      }
      freed.addAll(service.collectGarbage());
    }
    return service.admin().get("/api/v1/gc").done();
  }

  private void sql(String statement) {
    site.sql().sql(statement).update();
  }
}
