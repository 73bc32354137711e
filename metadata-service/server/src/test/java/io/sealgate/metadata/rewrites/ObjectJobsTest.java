package io.sealgate.metadata.rewrites;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.AdvanceRewriteRequest;
import io.sealgate.contract.Commit;
import io.sealgate.contract.Content;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.RewriteJob;
import io.sealgate.contract.RewriteStep;
import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.metadata.testing.TestResealing;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** An object volume's job: who gets it, what it is told to rewrite, and when it ends. */
class ObjectJobsTest {
  private final AdminClient admin = SERVICE.admin();
  private final TestVolume volume = SERVICE.newVolume();
  private final TestWriter writer = SERVICE.newWriter();
  private final TestResealing sealing = new TestResealing(volume, writer);
  private final Rewriter first = new Rewriter(1, volume.id());
  private final Rewriter second = new Rewriter(2, volume.id());

  @AfterEach
  void leaveNoJob() {
    admin.delete(volume.path() + "?force=true").assertDone();
  }

  @Test
  void aChangeShowsAtOnceAndItsJobNamesOnlyWhatIsStale() {
    sealing.put("old");
    writer.apply(volume.put("empty", sealing.content().toBuilder().setSizeBytes(0).build()));
    JsonNode shown = admin.patch(volume.path(), "{'blockSizeBytes':4096}").json();
    sealing.put("new");

    assertThat(shown.get("blockSizeBytes").asInt()).isEqualTo(4096);
    assertThat(shown.at("/rewrite/state").asString()).isEqualTo("waiting");
    RewriteStep step = first.claimAndStart();
    assertThat(status().get("state").asString()).isEqualTo("running");
    assertThat(status().get("totalBytes").asLong()).isEqualTo(10);
    assertThat(finish(first, step)).containsExactly("old");
    assertThat(status().get("doneBytes").asLong()).isEqualTo(10);
    assertThat(admin.get("/api/v1/rewrites").json().valueStream()).contains(status());
  }

  @Test
  void aSuccessorWaitsForTheClaimAndGoesOnFromTheCursor() {
    Content content = sealing.content();
    writer.apply(
        IntStream.range(1000, 1300)
            .mapToObj(i -> volume.put("k" + i, content))
            .toArray(Commit[]::new));
    sealing.changeTo("entropy");
    // Nothing is resealed, so only the cursor keeps the first step from being named again.
    RewriteStep taken = first.claimAndStart();
    RewriteStep next = first.advance(after(taken));
    assertThat(second.poll()).isEmpty();

    first.letClaimExpire();
    RewriteStep resumed = second.claimAndStart();

    assertThat(resumed).isEqualTo(next);
    assertThat(first.poll()).isEmpty();
    assertThat(first.advance(after(next)).getOver()).isTrue();
    assertThat(finish(second, resumed)).hasSize(300 - taken.getObjectsCount()).isNotEmpty();
  }

  @Test
  void whatCommitsBehindTheCursorUnderTheOldSealingIsRewrittenToo() {
    Content slow = sealing.content();
    Content source = sealing.put("m");
    sealing.changeTo("entropy");
    RewriteStep step = first.claimAndStart();

    writer.apply(volume.put("a", slow), volume.copy("m", source, "b"));

    assertThat(finish(first, step)).containsExactly("m", "a", "b");
  }

  @Test
  void anUploadWithAnOldPartStartsAFinishedJobAgain() {
    Content oldPart = sealing.content();
    writer.apply(volume.createUpload("mixed", "u"), volume.putPart("mixed", "u", 1, oldPart));
    sealing.changeTo("entropy");
    assertThat(finish(first, first.claimAndStart())).isEmpty();
    Content newPart = sealing.content();
    writer.apply(
        volume.createUpload("new", "u"),
        volume.putPart("new", "u", 1, newPart),
        volume.complete("new", "u", Map.of(1, newPart), sealing.content()));
    assertThat(first.poll()).isEmpty();

    writer.apply(
        volume.putPart("mixed", "u", 2, newPart),
        volume.complete("mixed", "u", Map.of(1, oldPart, 2, newPart), sealing.content()));

    assertThat(finish(first, first.claimAndStart())).containsExactly("mixed");
  }

  @Test
  void changingBackVoidsTheClaimAndLeavesOnlyWhatWasSealedMeanwhile() {
    sealing.put("before");
    sealing.changeTo("entropy");
    sealing.put("meanwhile");
    RewriteStep step = first.claimAndStart();

    sealing.changeTo("merkle");

    assertThat(first.advance(after(step)).getOver()).isTrue();
    assertThat(finish(first, first.claimAndStart())).containsExactly("meanwhile");
  }

  @Test
  void settingWhatIsSetRetriesDamageAndOtherwiseDoesNothing() {
    sealing.put("a");
    sealing.changeTo("merkle");
    admin.get(volume.path() + "/rewrite").assertProblem(404, "never changed");
    sealing.changeTo("entropy");
    RewriteStep step = first.claimAndStart();
    first.advance(after(step).setDamagedObjects(1).setDamagedBytes(10));
    assertThat(status().get("state").asString()).isEqualTo("done");
    assertThat(status().get("damagedObjects").asLong()).isEqualTo(1);

    sealing.changeTo("entropy");
    assertThat(finish(first, first.claimAndStart())).containsExactly("a");

    JsonNode mended = status();
    assertThat(mended.get("damagedObjects").asLong()).isZero();
    sealing.changeTo("entropy");
    assertThat(status()).isEqualTo(mended);
  }

  @Test
  void theHolderLearnsOfAPauseAndAThrottleAndNobodyTakesAPausedJob() {
    sealing.changeTo("entropy");
    assertThat(first.poll().orElseThrow().getBytesPerSecond()).isEqualTo(64 << 20);

    admin.patch(volume.path(), "{'rewriteBytesPerSecond':0}").assertDone();
    admin.post(volume.path() + "/rewrite/pause", "").assertDone();
    RewriteJob job = first.poll().orElseThrow();
    assertThat(job.getPaused()).isTrue();
    assertThat(job.getBytesPerSecond()).isZero();
    first.release("");
    sealing.changeTo("compress");
    assertThat(status().get("state").asString()).isEqualTo("paused");
    assertThat(second.poll()).isEmpty();

    admin.post(volume.path() + "/rewrite/resume", "").assertDone();
    assertThat(second.poll().orElseThrow().getVolume().getScheme()).isEqualTo("compress");
  }

  @Test
  void aProblemShowsUntilAStepIsTaken() {
    sealing.put("a");
    sealing.changeTo("entropy");
    first.claimAndStart();

    first.release("the backend is full");
    first.letClaimExpire();
    RewriteStep step = first.claimAndStart();

    assertThat(status().get("problem").asString()).isEqualTo("the backend is full");
    finish(first, step);
    assertThat(status().has("problem")).isFalse();
  }

  @Test
  void aBadValueIsNamedAndChangesNothing() {
    JsonNode before = admin.get(volume.path()).json();

    admin
        .patch(volume.path(), "{'scheme':'rot13','rewriteBytesPerSecond':0}")
        .assertProblem(400, "scheme must be");
    admin
        .patch(volume.path(), "{'scheme':'entropy','blockSizeBytes':512}")
        .assertProblem(400, "block size must be");
    admin.patch(volume.path(), "{'rewriteBytesPerSecond':-1}").assertProblem(400, "throttle");
    admin.post("/api/v1/volumes/absent/rewrite/pause", "").assertProblem(404, "no volume absent");

    assertThat(admin.get(volume.path()).json()).isEqualTo(before);
  }

  /** Takes every step to the job's end, and returns the keys that were rewritten. */
  private List<String> finish(Rewriter rewriter, RewriteStep from) {
    List<String> keys = new ArrayList<>();
    for (RewriteStep step = from; !step.getOver(); step = rewriter.advance(after(step))) {
      Content content = sealing.content();
      List<Commit> commits = new ArrayList<>();
      for (ObjectEntry object : step.getObjectsList()) {
        commits.add(sealing.reseal(object.getKey(), object.getRoot(), content));
        rewriter.countDone(object.getSizeBytes());
        keys.add(object.getKey());
      }
      assertThat(writer.send(writer.batch(commits))).allMatch(TestWriter.APPLIED::equals);
    }
    assertThat(status().get("state").asString()).isEqualTo("done");
    return keys;
  }

  private static AdvanceRewriteRequest.Builder after(RewriteStep step) {
    return AdvanceRewriteRequest.newBuilder().setThroughKey(step.getThroughKey());
  }

  private JsonNode status() {
    return admin.get(volume.path() + "/rewrite").json();
  }
}
