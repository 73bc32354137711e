package io.sealgate.metadata.volumes;

import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Pipeline;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Starts, pauses and describes the jobs that seal a volume's data again.
 *
 * <p>Invariant: whatever leaves a volume with data that is sealed otherwise than the volume says
 * also, in the same transaction, gives its job a pass that begins after that transaction.
 */
@Component
public final class RewriteJobs {
  private static final String START =
      """
      INSERT INTO rewrites AS old (volume_id) VALUES (?)
      ON CONFLICT (volume_id) DO UPDATE SET
        started_at = DEFAULT, finished_at = NULL, again = false, through_key = '', through_bytes = 0,
        done_bytes = 0, total_bytes = 0, counted_through = '', damaged_objects = 0,
        damaged_bytes = 0, claim_token = NULL, claimed_until = DEFAULT, problem = NULL,
        snapshots_through = NULL
      """;

  // This must lock the row even if it changes nothing, or a pass could begin before the caller's
  // transaction ends. Each pass meets all damage anew.
  private static final String ADD_PASS =
      """
      UPDATE rewrites SET again = finished_at IS NULL, finished_at = NULL,
        damaged_objects = CASE WHEN finished_at IS NULL THEN damaged_objects ELSE 0 END,
        damaged_bytes = CASE WHEN finished_at IS NULL THEN damaged_bytes ELSE 0 END
      WHERE volume_id = ?
      """;

  private static final String DESCRIBE =
      """
      SELECT r.*, v.name, v.scheme, v.block_bytes, v.rewrite_bytes_per_second,
        CASE WHEN finished_at IS NOT NULL THEN 'done'
             WHEN paused THEN 'paused'
             WHEN claim_token IS NOT NULL AND claimed_until > now() THEN 'running'
             ELSE 'waiting' END AS state,
        CASE WHEN finished_at IS NOT NULL THEN done_bytes
             WHEN v.kind = 'block' THEN
               greatest(done_bytes, (SELECT mapped_bytes FROM block_volumes WHERE volume_id = v.id))
             WHEN counted_through IS NULL THEN greatest(done_bytes, total_bytes)
             END AS expected_bytes
      FROM rewrites r JOIN volumes v ON v.id = r.volume_id
      """;

  private final JdbcClient jdbc;

  RewriteJobs(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /**
   * Belongs in the transaction that changes the volume's sealing. It takes the place of any job
   * under way, and is paused if that one was.
   */
  public void start(long volumeId) {
    jdbc.sql(START).param(volumeId).update();
  }

  /** Belongs in the transaction that restores a snapshot, which may predate a change. */
  public void startAgain(long volumeId) {
    if (jdbc.sql("SELECT FROM rewrites WHERE volume_id = ?")
        .param(volumeId)
        .query(ResultSet::next)) {
      start(volumeId);
    }
  }

  /** Belongs in a transaction that commits an object under another sealing than the volume's. */
  public static void addPass(long volumeId, Pipeline writes) {
    writes.add(ADD_PASS, volumeId);
  }

  /** Has what was left as damaged tried again, if there is any. */
  void retryDamaged(long volumeId) {
    jdbc.sql(ADD_PASS + "AND damaged_bytes > 0").param(volumeId).update();
  }

  /** Returns false, and does nothing, unless there is a job that is not done. */
  public boolean setPaused(String volume, boolean paused) {
    return jdbc.sql(
                """
                UPDATE rewrites SET paused = ?
                WHERE volume_id = (SELECT id FROM volumes WHERE name = ?) AND finished_at IS NULL
                """)
            .params(paused, VolumeNames.searchable(volume))
            .update()
        > 0;
  }

  /** Those that are not done come first, and within each kind the newest. */
  public List<RewriteStatus> all() {
    return jdbc.sql(DESCRIBE + "ORDER BY finished_at IS NOT NULL, started_at DESC, name")
        .query((row, index) -> read(row))
        .list();
  }

  public Optional<RewriteStatus> of(String volume) {
    return jdbc.sql(DESCRIBE + "WHERE name = ?")
        .param(VolumeNames.searchable(volume))
        .query((row, index) -> read(row))
        .optional();
  }

  private static RewriteStatus read(ResultSet row) throws SQLException {
    return new RewriteStatus(
        row.getString("name"),
        row.getString("scheme"),
        row.getInt("block_bytes"),
        row.getString("state"),
        row.getLong("done_bytes"),
        row.getObject("expected_bytes", Long.class),
        row.getLong("damaged_objects"),
        row.getLong("damaged_bytes"),
        row.getLong("rewrite_bytes_per_second"),
        Columns.instant(row, "started_at"),
        row.getObject("finished_at") == null ? null : Columns.instant(row, "finished_at"),
        row.getString("problem"));
  }
}
