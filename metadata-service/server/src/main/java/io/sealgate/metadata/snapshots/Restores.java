package io.sealgate.metadata.snapshots;

import com.google.protobuf.ByteString;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.garbage.BlobId;
import io.sealgate.metadata.garbage.Chore;
import io.sealgate.metadata.garbage.ReferenceChanges;
import java.util.List;
import java.util.Map;
import org.springframework.core.annotation.Order;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Brings {@code held_blobs} up to date after a restore, a range of blob ids at a time.
 *
 * <p>Invariant: rows are added and dropped only at the restore's own sequence, so the rows of every
 * earlier one stay as they were. Until the last step the volume pins the sequence that it was
 * restored from, and has no lease. Another restore may therefore begin anew at any point.
 */
@Component
@Order(1)
public final class Restores implements Chore {
  private record Progress(long from, long sequence, ByteString through) {}

  private record Range(int rows, ByteString last) {}

  private static final int VOLUMES_PER_CALL = 16;
  private static final int ROWS_PER_STEP = 2_000;

  private static final String NEXT_RANGE =
      """
      SELECT count(*) AS rows, coalesce((array_agg(blob ORDER BY blob DESC))[1], '') AS last
      FROM (SELECT blob FROM held_blobs WHERE volume_id = ? AND blob > ? ORDER BY blob LIMIT ?) few
      """;

  private static final String IN_RANGE = "volume_id = :volume AND blob > :after AND blob <= :last";

  private static final String DROP_LATER =
      """
      UPDATE held_blobs SET dropped_at = :sequence
      WHERE %s AND dropped_at IS NULL AND added_at > :from
      """
          .formatted(IN_RANGE);

  // Written so that no index on dropped_at can be chosen over the range.
  private static final String ADD_AGAIN =
      """
      INSERT INTO held_blobs (volume_id, blob, key_version, length_bytes, added_at)
      SELECT volume_id, blob, key_version, length_bytes, :sequence FROM held_blobs
      WHERE %s AND added_at <= :from AND coalesce(dropped_at, 0) > :from
      RETURNING blob
      """
          .formatted(IN_RANGE);

  // Counted anew, because a blob may have grown since the snapshot was taken.
  private static final String ADVANCE =
      """
      UPDATE block_volumes SET restored_through = :last, restored_bytes = restored_bytes +
        (SELECT coalesce(sum(length_bytes), 0) FROM held_blobs WHERE %s AND dropped_at IS NULL)
      WHERE volume_id = :volume
      """
          .formatted(IN_RANGE);

  private static final String END =
      """
      WITH lifted AS (
        INSERT INTO lifted_pins (volume_id, sequence)
        SELECT volume_id, restoring_from FROM block_volumes WHERE volume_id = :volume)
      UPDATE block_volumes SET stored_bytes = restored_bytes,
        restoring_from = NULL, restored_through = NULL, restored_bytes = NULL
      WHERE volume_id = :volume
      """;

  private final JdbcClient jdbc;
  private final Transactions transactions;

  Restores(JdbcClient jdbc, Transactions transactions) {
    this.jdbc = jdbc;
    this.transactions = transactions;
  }

  @Override
  public void doSome() {
    List<Long> volumes =
        jdbc.sql("SELECT volume_id FROM block_volumes WHERE restoring_from IS NOT NULL LIMIT ?")
            .param(VOLUMES_PER_CALL)
            .query((row, index) -> row.getLong(1))
            .list();
    int rows = 0;
    for (int i = 0; i < volumes.size() && rows < ROWS_PER_STEP; i++) {
      long volumeId = volumes.get(i);
      rows += transactions.run(() -> step(volumeId));
    }
  }

  /**
   * Does one step, if one is left, in the caller's transaction. Returns the rows that it covered.
   */
  public int step(long volumeId) {
    return jdbc.sql(
            """
            SELECT restoring_from, sequence, restored_through FROM block_volumes
            WHERE volume_id = ? AND restoring_from IS NOT NULL FOR NO KEY UPDATE
            """)
        .param(volumeId)
        .query((row, index) ->
            new Progress(
                row.getLong("restoring_from"),
                row.getLong("sequence"),
                Columns.bytes(row, "restored_through")))
        .optional()
        .map(progress -> step(volumeId, progress))
        .orElse(0);
  }

  private int step(long volumeId, Progress progress) {
    byte[] after = progress.through().toByteArray();
    Range range =
        jdbc.sql(NEXT_RANGE)
            .params(volumeId, after, ROWS_PER_STEP)
            .query((row, index) -> new Range(row.getInt("rows"), Columns.bytes(row, "last")))
            .single();
    Map<String, Object> values =
        Map.of(
            "volume", volumeId,
            "from", progress.from(),
            "sequence", progress.sequence(),
            "after", after,
            "last", range.last().toByteArray());
    jdbc.sql(DROP_LATER).params(values).update();
    ReferenceChanges references = new ReferenceChanges();
    references.retain(
        jdbc.sql(ADD_AGAIN)
            .params(values)
            .query((row, index) -> BlobId.of(Columns.bytes(row, "blob")))
            .list());
    jdbc.sql(ADVANCE).params(values).update();
    if (range.rows() < ROWS_PER_STEP) {
      end(volumeId);
    }
    references.send(jdbc);
    return range.rows();
  }

  /** Lifts the pin of a restore that is complete, or that this transaction replaces by another. */
  void end(long volumeId) {
    jdbc.sql(END).param("volume", volumeId).update();
  }
}
