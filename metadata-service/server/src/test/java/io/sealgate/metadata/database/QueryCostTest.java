package io.sealgate.metadata.database;

import static io.sealgate.metadata.testing.Shared.POSTGRES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.sealgate.contract.Content;
import io.sealgate.contract.ListObjectsRequest;
import io.sealgate.contract.ListUploadsRequest;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.ReportDamageRequest;
import io.sealgate.metadata.testing.RunningService;
import io.sealgate.metadata.testing.Site;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Plans made while the tables were tiny must not read them whole once they are large. */
class QueryCostTest {
  private static final int ROWS = 20_000;

  private static final String GROW =
      """
      WITH numbers AS (SELECT i, convert_to('big/' || i, 'UTF8') AS key FROM generate_series(1, :rows) i),
      o AS (INSERT INTO objects SELECT :volume, 0, 0, 0, 0, 0, key, '', '', '', '', 0, '', '' FROM numbers),
      v AS (INSERT INTO objects SELECT :volume, 0, 0, 0, 0, 0, 'aged', '', '', '', '', 0, '', '', '', -i, 0, 0, true FROM numbers),
      m AS (INSERT INTO objects SELECT :volume, 0, 0, 0, 0, 0, 'a' || key, '', '', '', '', 0, '', '', '', -1, NULL, 0, true, true FROM numbers),
      u AS (INSERT INTO uploads (volume_id, created_epoch_seconds, key, id, initiator, attributes)
            SELECT :volume, 0, key, 'u', '', '' FROM numbers),
      p AS (INSERT INTO parts SELECT :volume, -i, 0, 0, 0, 0, 0, 1, '', '', '', '', 0 FROM numbers)
      INSERT INTO blobs (writer, sequence, reference_count, unreferenced_at, id)
      SELECT 0, i, i % 2, CASE WHEN i % 2 = 0 THEN now() END, int8send(0) || int8send(0) || int8send(i)
      FROM numbers
      """;

  @Test
  void callsReadOnlyTheRowsThatTheyNeed() throws IOException {
    try (Site site = new Site(POSTGRES)) {
      try (RunningService service = new RunningService(site)) {
        TestVolume volume = service.newVolume();
        TestWriter writer = service.newWriter();
        for (String table : List.of("objects", "uploads", "parts", "blobs")) {
          site.sql().sql("ALTER TABLE " + table + " SET (autovacuum_enabled = false)").update();
        }
        exercise(service, volume, writer);
        site.sql().sql("VACUUM ANALYZE").update();
        exercise(service, volume, writer);
        site.sql().sql(GROW).param("rows", ROWS).param("volume", volume.id()).update();
        exercise(service, volume, writer);
      }

      // A session hands in its counters as it ends.
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() ->
              count(
                      site,
                      "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()")
                  == 1);
      long read =
          count(
              site,
              """
              SELECT (SELECT sum(seq_tup_read) FROM pg_stat_user_tables)
                   + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes)
              """);
      assertThat(read).isBetween(100L, ROWS / 10L);
    }
  }

  private static void exercise(RunningService service, TestVolume volume, TestWriter writer) {
    Content content = writer.content();
    writer.apply(
        volume.put("a", content), volume.put("z/1", content), volume.copy("a", content, "b"));
    writer.apply(
        volume.delete("b"), volume.createUpload("z", "u"), volume.putPart("z", "u", 1, content));
    assertThat(volume.rootOf("a")).isEqualTo(content.getRoot());
    assertThat(volume.parts("z", "u", 0, 10).getPartsList()).hasSize(1);
    for (String delimiter : List.of("", "/")) {
      for (String after : List.of("", "big/9999")) {
        service
            .rpc()
            .listObjects(
                ListObjectsRequest.newBuilder()
                    .setVolumeId(volume.id())
                    .setDelimiter(delimiter)
                    .setAfter(after)
                    .setLimit(10)
                    .build());
        service
            .rpc()
            .listUploads(
                ListUploadsRequest.newBuilder()
                    .setVolumeId(volume.id())
                    .setDelimiter(delimiter)
                    .setAfterKey(after)
                    .setLimit(10)
                    .build());
      }
    }
    service
        .rpc()
        .listObjects(
            ListObjectsRequest.newBuilder()
                .setVolumeId(volume.id())
                .setAllVersions(true)
                .setAfter("aged")
                .setAfterVersion(0)
                .setLimit(10)
                .build());
    assertThat(volume.lookup("aged", 0).hasObject()).isFalse();
    writer.apply(volume.deleteVersion("aged", 0), volume.deleteVersion("aged", -ROWS));
    service
        .rpc()
        .reportDamage(
            ReportDamageRequest.newBuilder()
                .setVolumeId(volume.id())
                .setKey("a")
                .setRoot(content.getRoot())
                .build());
    writer.apply(volume.complete("z", "u", Map.of(1, content), writer.content()));
    writer.settle();
    assertThat(volume.deleteIfEmpty().getRefusal()).isEqualTo(Refusal.VOLUME_NOT_EMPTY);
    assertThat(service.newVolume().deleteIfEmpty().hasRefusal()).isFalse();
    assertThat(service.collectGarbage()).isEmpty();
  }

  private static long count(Site site, String query) {
    return site.sql().sql(query).query(Long.class).single();
  }
}
