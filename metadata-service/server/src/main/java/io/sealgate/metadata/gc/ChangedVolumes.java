package io.sealgate.metadata.gc;

import io.sealgate.contract.CompactVolume;
import io.sealgate.contract.GcTask;
import io.sealgate.contract.NextGcTaskRequest;
import io.sealgate.metadata.volumes.BlockRow;
import io.sealgate.metadata.volumes.IscsiTargets;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Finds the block volumes that have changed since a collection last saw them. Their figures cannot
 * say which need compacting: after a crash those lag behind the journal.
 */
@Component
final class ChangedVolumes {
  // As for a rewrite: a volume is left to the gateway that has its lease, while that one is alive,
  // and an expired lease with a host on it is given a whole term to come back from an outage.
  private static final String NEXT =
      """
      SELECT volume_id, name, coalesce(lease_gateway <> :gateway AND CASE WHEN lease_in_use
          THEN %s > clock_timestamp()
            OR NOT EXISTS (SELECT FROM readers WHERE id = :reader AND steady_since + lease_term < now())
          ELSE lease_renewed_at + interval '5 seconds' > clock_timestamp() END, false) AS elsewhere
      FROM block_volumes JOIN volumes ON id = volume_id
      WHERE volume_id > :after AND kind = 'block' AND sequence <> compacted_sequence
      ORDER BY volume_id LIMIT 1
      """
          .formatted(BlockRow.LEASE_END);

  // A host may have written since the compaction.
  private static final String MARK =
      """
      UPDATE block_volumes SET compacted_sequence = sequence
      WHERE volume_id = (SELECT task_number FROM gc_run WHERE only_row AND token = ?)
        AND NOT lease_in_use AND lease_token IS NOT NULL
      """;

  private final JdbcClient jdbc;

  ChangedVolumes(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  Step next(GcRun run, NextGcTaskRequest caller) {
    return jdbc.sql(NEXT)
        .param("gateway", caller.getGateway())
        .param("reader", caller.getReader())
        .param("after", run.cursor().number())
        .query((row, index) -> row.getBoolean("elsewhere") ? new Step.Waiting() : taskFor(row))
        .optional()
        .orElseGet(Step.Done::new);
  }

  /** For the volume of the task that is out. */
  void markCompacted(GcRun run) {
    jdbc.sql(MARK).param(run.token()).update();
  }

  private static Step taskFor(ResultSet row) throws SQLException {
    long volumeId = row.getLong("volume_id");
    CompactVolume.Builder volume =
        CompactVolume.newBuilder()
            .setVolumeId(volumeId)
            .setIqn(IscsiTargets.iqn(row.getString("name")));
    return new Step.Task(GcTask.newBuilder().setCompactVolume(volume), Cursor.at(volumeId));
  }
}
