package io.sealgate.metadata.statistics;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.SITE;
import static io.sealgate.metadata.testing.TestReporter.reads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.sealgate.contract.PageTraffic;
import io.sealgate.metadata.testing.TestReporter;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class HistoryTest {
  private static final long DAY = 86_400;

  private final TestVolume volume = SERVICE.newVolume();
  private final long now = SERVICE.component(WorkloadHistory.class).nowEpochSeconds();

  @Test
  void aPeriodLeavesOutWhatIsOlder() {
    store(now - 1800, 1, null);
    store(now - 300, 10, null);
    TestReporter.reportOnce(SERVICE, volume.id(), reads(100));

    assertThat(get("?seconds=900").get("reads").asLong()).isEqualTo(110);
    assertThat(get("?seconds=3600").get("reads").asLong()).isEqualTo(111);
  }

  @Test
  void aSeriesHasEveryStepAndEndsWithWhatIsHeldNow() {
    long start = now / 600 * 600 - 1200;
    store(start, 1, 7L);
    store(start + 590, 10, null);
    store(start + 600, 100, null);

    JsonNode series = get("/series?seconds=3600&stepSeconds=595");

    assertThat(series.get("stepSeconds").asLong()).isEqualTo(600);
    List<JsonNode> points = series.get("points").valueStream().toList();
    assertThat(points).hasSize(7);
    List<JsonNode> used = points.stream().filter(point -> point.get("reads").asLong() > 0).toList();
    assertThat(used).extracting(point -> point.get("reads").asLong()).containsExactly(11L, 100L);
    assertThat(used.getFirst().get("start").asString())
        .isEqualTo(Instant.ofEpochSecond(start).toString());
    assertThat(used.getFirst().at("/held/integrityBytes").asLong()).isEqualTo(7);
    assertThat(used.getLast().has("held")).isFalse();
    assertThat(points.getLast().at("/held/logicalBytes").asLong()).isZero();
  }

  @Test
  void stepsAreNoFinerThanWhatIsStored() {
    assertThat(get("/series").get("stepSeconds").asLong()).isEqualTo(60);
    assertThat(get("/series?seconds=86400&stepSeconds=1").get("stepSeconds").asLong())
        .isEqualTo(300);
    assertThat(get("/series?seconds=34560000&stepSeconds=1").get("points")).hasSize(401);
  }

  @Test
  void oldPeriodsAreMergedWithoutLossAndTheOldestForgotten() {
    long today = now / DAY * DAY;
    store(today - 500 * DAY, 1, null);
    for (long start : List.of(today - 40 * DAY, today - 4 * DAY, today - DAY)) {
      store(start, 1, 1L);
      store(start + 10, 10, 2L);
      store(start + 300, 100, null);
      store(start + 3600, 1000, null);
    }
    store(now - 600, 5, null);

    // The service's own upkeep may be at it too.
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(() -> {
          SERVICE.component(Thinning.class).doSome();
          assertThat(
                  SITE.sql()
                      .sql(
                          "SELECT seconds FROM workload_periods WHERE volume_id = ? ORDER BY start_epoch_seconds")
                      .param(volume.id())
                      .query(Long.class)
                      .list())
              .containsExactly(DAY, 3600L, 3600L, 300L, 300L, 300L, 10L);
        });

    List<Period> periods = SERVICE.component(WorkloadHistory.class).periodsSince(volume.id(), 0);
    assertThat(periods)
        .extracting(period -> period.workload().getReads().getCount())
        .containsExactly(1111L, 111L, 1000L, 11L, 100L, 1000L, 5L);
    assertThat(periods.getFirst().held()).isEqualTo(new Period.Held(2, 2, null));
  }

  @Test
  void whatAVolumeHoldsIsNotedAfterWrites() {
    TestWriter writer = SERVICE.newWriter();
    writer.apply(
        volume.put("a", writer.content().toBuilder().setSizeBytes(9).setIntegrityBytes(4).build()));
    TestReporter.reportOnce(
        SERVICE,
        volume.id(),
        reads(0).toBuilder().setPages(PageTraffic.newBuilder().setWritten(1)).build());

    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(() -> {
          SERVICE.component(HistoryUpkeep.class).noteHoldings();
          assertThat(SERVICE.component(WorkloadHistory.class).periodsSince(volume.id(), 0))
              .extracting(Period::held)
              .containsExactly(new Period.Held(9, 4, null));
        });
  }

  private void store(long epochSeconds, long reads, Long heldBytes) {
    SITE.sql()
        .sql(
            """
            INSERT INTO workload_periods
              (volume_id, start_epoch_seconds, seconds, workload, logical_bytes, integrity_bytes)
            VALUES (?, ?, 10, ?, ?::bigint, ?::bigint)
            """)
        .params(
            volume.id(), epochSeconds / 10 * 10, reads(reads).toByteArray(), heldBytes, heldBytes)
        .update();
  }

  private JsonNode get(String query) {
    return SERVICE.admin().get(volume.path() + "/stats" + query).json();
  }
}
