package io.sealgate.metadata.timeline;

import static io.sealgate.metadata.testing.Shared.POSTGRES;
import static io.sealgate.metadata.testing.TestWriter.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.sealgate.contract.AddFirstBackendsRequest;
import io.sealgate.contract.BackendHeads;
import io.sealgate.contract.BeatRequest;
import io.sealgate.contract.BeatResponse;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.ClaimCopiesRequest;
import io.sealgate.contract.Content;
import io.sealgate.contract.Lifecycle;
import io.sealgate.contract.LifecycleRule;
import io.sealgate.contract.MoveRootResponse.Outcome;
import io.sealgate.contract.RecordShortfallsRequest;
import io.sealgate.contract.RecordUndeletedRequest;
import io.sealgate.contract.Shortfall;
import io.sealgate.contract.ShowHeadsRequest;
import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.metadata.testing.RunningService;
import io.sealgate.metadata.testing.Site;
import io.sealgate.metadata.testing.TestCheckpoint;
import io.sealgate.metadata.testing.TestDisk;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import io.sealgate.metadata.volumekeys.SigningKeys;
import io.sealgate.sharing.checkpoint.CheckpointHead;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test takes back just the rows that its evidence rests on. */
class RollbackTest {
  private static final Duration LEASE = Duration.ofSeconds(1);

  private static Site site;
  private static RunningService service;
  private static AdminClient admin;

  /** Of its own, since checkpoints and rollbacks concern the whole deployment. */
  @BeforeAll
  static void start() throws IOException {
    site = new Site(POSTGRES);
    service =
        new RunningService(
            site, Map.of("sealgate.grace", "PT0S", "sealgate.lease", LEASE.toString()));
    admin = service.admin();
  }

  @AfterAll
  static void stop() throws IOException {
    service.close();
    site.close();
  }

  private final TestVolume volume = service.newVolume();
  private final TestWriter writer = service.newWriter();

  @AfterEach
  void acceptWhatIsLeft() {
    admin.post("/api/v1/rollback/accept", "");
  }

  @Test
  void aWitnessOfLaterBeatsHaltsWritingAndDeletingUntilItIsAccepted() {
    ByteString doomed = writer.newBlob();
    ByteString kept = writer.newBlob();
    Content content = writer.content(kept);
    writer.apply(volume.put("a", writer.content(doomed)), volume.put("a", content));
    writer.settle();
    TestDisk disk = service.newDisk();
    disk.attach();
    ByteString witness = beat(beat(ByteString.EMPTY).getWitness()).getWitness();
    site.sql().sql("UPDATE pulse SET beats = beats - 1").update();

    BeatResponse answer = beat(witness);

    assertThat(answer.getRollback()).contains("a gateway has seen a later state");
    assertThat(answer.getWitness()).isEqualTo(witness);
    assertFails(Status.Code.FAILED_PRECONDITION, () -> writer.commit(volume.delete("a")));
    assertFails(
        Status.Code.FAILED_PRECONDITION, () -> service.newWriter().commit(volume.delete("a")));
    assertThat(disk.send(disk.next())).isEqualTo(Outcome.FENCED);
    assertFails(Status.Code.UNAVAILABLE, disk::attach);
    admin.post("/api/v1/checkpoints", "").assertProblem(503, "rolled back");
    assertThat(service.collectGarbage()).isEmpty();
    assertThat(volume.rootOf("a")).isEqualTo(content.getRoot());
    assertThat(admin.get("/api/v1/health").body()).contains("The database was rolled back");

    admin.post("/api/v1/rollback/accept", "").assertDone();

    assertThat(beat(witness).getRollback()).isEmpty();
    assertThat(admin.get("/api/v1/audit").body()).contains("rollback.notice", "rollback.accept");
    assertThat(service.newVolume().id()).isGreaterThan(volume.id() + 1_000_000);
    assertThat(disk.attach().getLease().getToken()).isGreaterThan(1_000_000);
    TestWriter next = service.newWriter();
    ByteString fresh = next.newBlob();
    assertThat(fresh.substring(0, 8)).isNotEqualTo(kept.substring(0, 8));
    next.apply(volume.put("a", next.content(fresh)), volume.delete("a"));
    next.settle();
    assertThat(service.collectGarbage()).containsExactly(fresh);
  }

  @Test
  void acceptingWaitsUntilNoGatewayCanHoldADisksLease() {
    service.newDisk();
    service.component(Rollbacks.class).notice(new Rollbacks.Evidence("so the test says"));
    Instant noticed =
        Instant.parse(admin.get("/api/v1/rollback").done().path("noticedAt").asString());

    admin.post("/api/v1/rollback/accept", "").assertDone();

    String began = admin.get("/api/v1/incarnations").done().findValuesAsString("beganAt").getLast();
    assertThat(Instant.parse(began)).isAfterOrEqualTo(noticed.plus(LEASE));
  }

  @Test
  void earlierIncarnationsAreReleasedOnlyOnceThisOneHasACheckpoint() {
    ByteString old = writer.newBlob();
    writer.apply(volume.put("a", writer.content(old)));
    TestCheckpoint.store(service);
    service.component(Rollbacks.class).notice(new Rollbacks.Evidence("so the test says"));
    admin.post("/api/v1/rollback/accept", "").assertDone();

    admin.post("/api/v1/incarnations/release", "").assertProblem(409, "no checkpoint of its own");
    service.newWriter().apply(volume.put("b", Content.getDefaultInstance()));
    TestCheckpoint own = TestCheckpoint.store(service);
    assertThat(
            admin.post("/api/v1/incarnations/release", "").done().findValuesAsString("preserved"))
        .containsOnly("false");

    admin.delete("/api/v1/checkpoints/" + own.number()).assertDone();
    service.newWriter().apply(volume.delete("a"));
    assertThat(service.collectGarbage()).contains(old);
  }

  @Test
  void lifecycleRulesWaitUntilTheEarlierIncarnationIsReleased() {
    writer.apply(volume.put("a", writer.content()));
    volume.set(
        BucketSettings.newBuilder()
            .setLifecycle(
                Lifecycle.newBuilder()
                    .addRules(
                        LifecycleRule.newBuilder().setEnabled(true).setExpireAtEpochSeconds(0))));
    service.component(Rollbacks.class).notice(new Rollbacks.Evidence("so the test says"));
    admin.post("/api/v1/rollback/accept", "").assertDone();

    service.claim();
    assertThat(volume.lookup("a").hasObject()).isTrue();

    TestCheckpoint.store(service);
    admin.post("/api/v1/incarnations/release", "").done();
    service.claim();
    assertThat(volume.lookup("a").hasObject()).isFalse();
  }

  @Test
  void catchingUpDeletesNoCopyThatTheLostStateMayNeed() {
    service
        .mirrors()
        .addFirstBackends(
            AddFirstBackendsRequest.newBuilder().addUrls("file:///a").addUrls("file:///b").build());
    ByteString committedLater = writer.newBlob();
    service
        .mirrors()
        .recordShortfalls(
            RecordShortfallsRequest.newBuilder()
                .addShortfalls(
                    Shortfall.newBuilder().setBlob(committedLater).setLengthBytes(1).addHolders(1))
                .build());
    service.component(Rollbacks.class).notice(new Rollbacks.Evidence("so the test says"));
    ClaimCopiesRequest claim = ClaimCopiesRequest.newBuilder().addBackends(2).setLimit(10).build();

    assertThat(service.mirrors().claimCopies(claim).getCopiesList()).isEmpty();

    admin.post("/api/v1/rollback/accept", "").assertDone();
    service
        .mirrors()
        .recordUndeleted(
            RecordUndeletedRequest.newBuilder().addBlobs(committedLater).addBackends(2).build());
    assertThat(service.mirrors().claimCopies(claim).getCopiesList()).isEmpty();
    assertThat(site.sql().sql("SELECT count(*) FROM owed_copies").query(Long.class).single())
        .isZero();
  }

  @Test
  void aChangedWitnessIsIgnored() {
    byte[] witness = beat(ByteString.EMPTY).getWitness().toByteArray();

    for (int i = 0; i < witness.length; i++) {
      witness[i] ^= 0x40;
      assertThat(beat(ByteString.copyFrom(witness)).getRollback()).isEmpty();
      witness[i] ^= 0x40;
    }
    assertThat(witness).hasSize(44);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCheckpointThatTheDatabaseNeverBeganIsEvidenceOnce(boolean afterAnAttemptOfItsOwn) {
    TestCheckpoint later = TestCheckpoint.store(service);
    ShowHeadsRequest shown =
        ShowHeadsRequest.newBuilder()
            .addBackends(BackendHeads.newBuilder().addHeads(later.signedHead()))
            .build();
    service.checkpointing().showHeads(shown);
    assertThat(evidence()).isEmpty();
    site.sql()
        .sql("UPDATE checkpointing SET last_begun = last_begun - 1, last_stored = 0")
        .update();
    site.sql().sql("DELETE FROM checkpoints; DELETE FROM checkpoint_attempts").update();
    if (afterAnAttemptOfItsOwn) {
      assertThat(TestCheckpoint.take(service).finish("away", false).number())
          .isEqualTo(later.number());
    }

    service.checkpointing().showHeads(shown);
    assertThat(evidence()).contains("checkpoint " + later.number());

    admin.post("/api/v1/rollback/accept", "").assertDone();
    service.checkpointing().showHeads(shown);
    assertThat(evidence()).isEmpty();
    assertThat(
            new TestCheckpoint(service, TestCheckpoint.takeIfDue(service))
                .finish("", false)
                .number())
        .isGreaterThan(later.number());
  }

  @Test
  void soIsOneOfANewerFormat() {
    TestCheckpoint latest = TestCheckpoint.store(service);
    CheckpointHead known = latest.head();
    byte[] signed =
        new CheckpointHead(
                2,
                known.deployment(),
                known.incarnation(),
                known.number() + 5,
                known.takenAt(),
                "2",
                known.pieces(),
                known.masterKey(),
                null,
                known.signer())
            .signedBy(service.component(SigningKeys.class).forCheckpoints());
    ShowHeadsRequest shown =
        ShowHeadsRequest.newBuilder()
            .addBackends(BackendHeads.newBuilder().addHeads(ByteString.copyFrom(signed)))
            .build();

    service.checkpointing().showHeads(shown);
    assertThat(evidence()).contains("checkpoint " + (latest.number() + 5));
    assertThatThrownBy(() -> CheckpointHead.open(signed, latest.kit()))
        .hasMessageContaining("format 2, which is newer");

    admin.post("/api/v1/rollback/accept", "").assertDone();
    service.checkpointing().showHeads(shown);
    assertThat(evidence()).isEmpty();
  }

  @Test
  void aCommitThatWasAnsweredAndIsGoneIsEvidence() {
    writer.apply(volume.put("a", writer.content()));
    writer.batch(List.of());
    writer.send(writer.batch(List.of()).toBuilder().setLastAnswered(1).build());
    assertThat(evidence()).as("after a batch that never arrived").isEmpty();
    site.sql().sql("UPDATE writers SET batch_number = 1 WHERE id = ?").param(writer.id()).update();

    assertFails(
        Status.Code.FAILED_PRECONDITION,
        () ->
            writer.send(
                writer.batch(List.of(volume.delete("a"))).toBuilder().setLastAnswered(3).build()));

    assertThat(evidence()).contains("lacks a commit");
    assertThat(volume.lookup("a").hasObject()).isTrue();
  }

  @Test
  void soIsABlockVolumesRoot() {
    TestDisk disk = service.newDisk();
    disk.attach();
    disk.apply(disk.next());
    site.sql()
        .sql("UPDATE block_volumes SET sequence = sequence - 1 WHERE volume_id = ?")
        .param(disk.id())
        .update();

    assertThat(disk.send(disk.next())).isEqualTo(Outcome.FENCED);

    assertThat(evidence()).contains("block volume");
  }

  private static BeatResponse beat(ByteString witness) {
    return service.checkpointing().beat(BeatRequest.newBuilder().setWitness(witness).build());
  }

  private static String evidence() {
    return admin.get("/api/v1/rollback").done().path("evidence").asString("");
  }
}
