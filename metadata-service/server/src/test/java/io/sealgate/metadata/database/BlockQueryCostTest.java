package io.sealgate.metadata.database;

import static io.sealgate.metadata.testing.Shared.POSTGRES;
import static io.sealgate.metadata.testing.TestDisk.held;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import io.sealgate.metadata.testing.RunningService;
import io.sealgate.metadata.testing.Site;
import io.sealgate.metadata.testing.TestDisk;
import io.sealgate.metadata.testing.TestWriter;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** As {@link QueryCostTest}, for block volumes. */
class BlockQueryCostTest {
  private static final int ROWS = 20_000;
  private static final int PLAIN_COMMITS = 100;

  /** Half are held by the volume, and half by its snapshot alone. Their ids sort last. */
  private static final String GROW =
      """
      INSERT INTO held_blobs
      SELECT :volume, 1, 0, CASE WHEN i % 2 = 0 THEN 1 END, CASE WHEN i % 2 = 0 THEN 0 END,
             int8send(-1) || int8send(0) || int8send(i)
      FROM generate_series(1, :rows) i
      """;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void commitsAndSnapshotsReadOnlyTheRowsThatTheyNeed(boolean analyzed) throws IOException {
    try (Site site = new Site(POSTGRES)) {
      try (RunningService service = new RunningService(site)) {
        site.sql().sql("ALTER TABLE held_blobs SET (autovacuum_enabled = false)").update();
        TestDisk disk = service.newDisk();
        disk.snapshot("first").assertDone();
        if (analyzed) {
          site.sql().sql("VACUUM ANALYZE").update();
        }
        exercise(service, disk);
        site.sql().sql(GROW).param("rows", ROWS).param("volume", disk.id()).update();
        exercise(service, disk);
        disk.setUse(false);
        disk.restore("first").assertDone();
      }
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() ->
              count(
                      site,
                      "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()")
                  == 1);

      assertThat(
              count(
                  site,
                  """
                  SELECT (SELECT sum(seq_tup_read) FROM pg_stat_user_tables)
                       + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes)
                  """))
          .isBetween(100L, ROWS / 10L);
      for (String table : List.of("block_volumes", "held_blobs")) {
        String counters = " FROM pg_stat_user_tables WHERE relname = '" + table + "'";
        assertThat(count(site, "SELECT n_tup_hot_upd" + counters))
            .as(table)
            .isGreaterThan(PLAIN_COMMITS);
        assertThat(count(site, "SELECT n_tup_upd - n_tup_hot_upd" + counters))
            .as(table)
            .isLessThan(20);
      }
    }
  }

  private static void exercise(RunningService service, TestDisk disk) {
    TestWriter writer = service.newWriter();
    ByteString blob = writer.newBlob();
    disk.attach();
    disk.apply(disk.next().addAdded(held(blob, 0)));
    for (int length = 1; length <= PLAIN_COMMITS; length++) {
      disk.apply(disk.next().addGrown(held(blob, length)));
    }
    service.heartbeat(TestDisk.GATEWAY, "", disk.lease());
    assertThat(service.blocks().listHeldBlobs(disk.listing().setLimit(1).build()).getBlobsCount())
        .isEqualTo(1);
    disk.snapshot("brief").assertDone();
    disk.apply(disk.next().addDropped(blob));
    service.claim();
    disk.deleteSnapshot("brief").assertDone();
    service.claim();
    assertThat(disk.stats().get("snapshots").asInt()).isEqualTo(1);
  }

  private static long count(Site site, String query) {
    return site.sql().sql(query).query(Long.class).single();
  }
}
