package io.sealgate.metadata.statistics;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.SITE;
import static io.sealgate.metadata.testing.TestReporter.reads;
import static io.sealgate.metadata.testing.TestWriter.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.Status;
import io.sealgate.contract.Volume;
import io.sealgate.contract.WatchResponse;
import io.sealgate.contract.WorkloadReport;
import io.sealgate.metadata.testing.RunningService;
import io.sealgate.metadata.testing.TestReporter;
import io.sealgate.metadata.testing.TestVolume;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ReportingTest {
  private static final Executor THREADS = task -> Thread.ofPlatform().daemon().start(task);

  private final TestVolume volume = SERVICE.newVolume();

  @Test
  void aRepeatedOrOvertakenReportCountsOnce() {
    try (TestReporter gateway = new TestReporter(SERVICE)) {
      WorkloadReport.Builder first = gateway.next().putWorkloads(volume.id(), reads(1));
      gateway.send(first);
      gateway.send(first);
      gateway.send(gateway.next().putWorkloads(volume.id(), reads(10)).putWorkloads(-1, reads(1)));
      gateway.send(first);
      assertFails(Status.Code.INVALID_ARGUMENT, () -> gateway.send(first.setNumber(0)));
    }

    assertThat(stats().get("reads").asLong()).isEqualTo(11);
  }

  @Test
  void reportsThatRaceEachOtherAndADeletionLoseNothing() {
    TestVolume doomed = SERVICE.newVolume();
    Runnable reporting =
        () -> {
          try (TestReporter gateway = new TestReporter(SERVICE)) {
            for (int i = 0; i < 25; i++) {
              gateway.send(
                  gateway
                      .next()
                      .putWorkloads(doomed.id(), reads(1))
                      .putWorkloads(volume.id(), reads(1)));
            }
          }
        };
    List<CompletableFuture<Void>> gateways =
        Stream.generate(() -> CompletableFuture.runAsync(reporting, THREADS)).limit(4).toList();
    TestReporter.reportOnce(SERVICE, doomed.id(), reads(1));
    assertThat(doomed.deleteIfEmpty().hasRefusal()).isFalse();
    gateways.forEach(CompletableFuture::join);

    assertThat(stats().get("reads").asLong()).isEqualTo(100);
    assertThat(
            SERVICE.admin().get(volume.path() + "/stats?seconds=600").json().get("reads").asLong())
        .isEqualTo(100);
    for (String table : List.of("workload_totals", "workload_periods")) {
      assertThat(
              SITE.sql()
                  .sql("SELECT count(*) FROM " + table + " WHERE volume_id = ?")
                  .param(doomed.id())
                  .query(Long.class)
                  .single())
          .isZero();
    }
  }

  @Test
  void statsWaitForTheGatewaysOfEveryReplica() throws IOException {
    try (RunningService replica = new RunningService(SITE);
        TestReporter near = new TestReporter(SERVICE);
        TestReporter far = new TestReporter(replica)) {
      CompletableFuture<JsonNode> stats = CompletableFuture.supplyAsync(this::stats, THREADS);
      answer(near, 1, true);
      answer(far, 10, true);

      assertThat(stats.join().get("reads").asLong()).isEqualTo(11);
      assertThat(stats.join().get("complete").asBoolean()).isTrue();
      assertThat(far.look(Map.of()).getCallsList()).isEmpty();
    }
  }

  @Test
  void aGatewayThatCannotCatchUpMakesTheAnswerIncomplete() {
    try (TestReporter gateway = new TestReporter(SERVICE)) {
      CompletableFuture<JsonNode> stats = CompletableFuture.supplyAsync(this::stats, THREADS);
      answer(gateway, 3, false);

      assertThat(stats.join().get("reads").asLong()).isEqualTo(3);
      assertThat(stats.join().get("complete").asBoolean()).isFalse();
    }
  }

  @Test
  void aSilentGatewayIsWaitedForOnceAndLeftOutAfterAMinute() {
    try (TestReporter silent = new TestReporter(SERVICE)) {
      assertThat(stats().get("complete").asBoolean()).isFalse();
      assertThat(hasMissedACall(silent)).isTrue();
      assertThat(stats().get("complete").asBoolean()).isFalse();

      SITE.sql()
          .sql("UPDATE reporters SET last_heard_at = now() - interval '61 s' WHERE id = ?")
          .param(silent.id)
          .update();
      assertThat(stats().get("complete").asBoolean()).isTrue();

      assertThat(silent.look(Map.of()).getCallsList()).isEmpty();
      assertThat(hasMissedACall(silent)).isFalse();
    }
  }

  @Test
  void aGatewayLearnsOfChangesAndDeletions() {
    TestVolume same = SERVICE.newVolume();
    TestVolume deleted = SERVICE.newVolume();
    SERVICE.admin().patch(volume.path(), "{'scheme':'entropy'}").assertDone();
    assertThat(deleted.deleteIfEmpty().hasRefusal()).isFalse();

    try (TestReporter gateway = new TestReporter(SERVICE)) {
      WatchResponse news = gateway.look(Map.of(volume.id(), 0L, same.id(), 0L, deleted.id(), 0L));

      Volume changed = volume.lookup("").getVolume();
      assertThat(changed.getScheme()).isEqualTo("entropy");
      assertThat(changed.getRevision()).isPositive();
      assertThat(news.getVolumesList()).containsExactly(changed);
      assertThat(news.getDeletedVolumeIdsList()).containsExactly(deleted.id());
    }
  }

  private void answer(TestReporter gateway, long reads, boolean caughtUp) {
    WatchResponse news = gateway.awaitCall();
    assertThat(news.getVolumesList()).containsExactly(volume.volume());
    gateway.send(
        gateway
            .next()
            .putWorkloads(volume.id(), reads(reads))
            .putAnswers(news.getCalls(0).getId(), caughtUp));
  }

  private static boolean hasMissedACall(TestReporter gateway) {
    return SITE.sql()
        .sql("SELECT missed_call FROM reporters WHERE id = ?")
        .param(gateway.id)
        .query(Boolean.class)
        .single();
  }

  private JsonNode stats() {
    return SERVICE.admin().get(volume.path() + "/stats").json();
  }
}
