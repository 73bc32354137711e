package io.sealgate.metadata.garbage;

import com.google.protobuf.ByteString;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.timeline.Timeline;
import java.sql.ResultSet;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Decides which blobs gateways may delete. It has no thread: each claim does a bounded share of the
 * work, and writes nothing when there is none.
 *
 * <p>Invariant: a condemned blob can never be referred to again. A blob gains a reference only from
 * a live object, part or snapshot that has one, or from its own writer while that has not settled
 * it, and neither settling nor closing is ever undone. A checkpoint has its row before it looks at
 * the catalog, so one that the collector does not see yet will find the blob unreferenced too.
 */
@Component
public final class Collector {
  private static final int MAX_BLOBS = 10_000;
  private static final int BLOBS_JUDGED = 2_000;

  // A commit holds its writer's row, so a writer is never closed in the middle of one.
  private static final String CLOSE_SILENT_WRITERS =
      """
      DELETE FROM writers WHERE id = ANY (ARRAY (
        SELECT id FROM writers WHERE last_seen_at < now() - ? * interval '1 millisecond'
        FOR UPDATE SKIP LOCKED))
      """;

  // There are few distinct values of kept_for, and the index leads from each to the next.
  private static final String LIFT_PINS =
      """
      WITH RECURSIVE pins (number) AS (
        SELECT min(kept_for) FROM blobs WHERE kept_for IS NOT NULL
        UNION ALL
        SELECT (SELECT min(kept_for) FROM blobs WHERE kept_for > number) FROM pins
        WHERE number IS NOT NULL)
      UPDATE blobs SET kept_for = NULL WHERE id = ANY (ARRAY (
        SELECT id FROM blobs WHERE kept_for = (
          SELECT min(number) FROM pins p
          WHERE NOT EXISTS (SELECT FROM checkpoints WHERE number = p.number))
        LIMIT ? FOR UPDATE SKIP LOCKED))
      """;

  // A blob of an incarnation that is not collectable is only forgotten, and so becomes an orphan.
  private static final String CONDEMN =
      """
      WITH due AS MATERIALIZED (
        SELECT id, pin_of(born_after, dead_before) AS pin FROM blobs b
        WHERE unreferenced_at <= coalesce(?::timestamptz, now()) - ? * interval '1 millisecond'
          AND reference_count = 0 AND kept_for IS NULL AND NOT EXISTS (
            SELECT FROM writers w WHERE w.id = b.writer
              AND (b.sequence >= w.next_sequence OR b.sequence = ANY (w.pending_sequences)))
        ORDER BY unreferenced_at LIMIT ? FOR UPDATE SKIP LOCKED),
      set_aside AS (
        UPDATE blobs SET kept_for = pin FROM due WHERE blobs.id = due.id AND pin IS NOT NULL),
      condemned AS (
        DELETE FROM blobs WHERE id = ANY (ARRAY (SELECT id FROM due WHERE pin IS NULL)) RETURNING id),
      queued AS (
        INSERT INTO condemned_blobs (id) SELECT id FROM condemned WHERE is_collectable(id)
        ORDER BY id ON CONFLICT DO NOTHING)
      SELECT count(*) FROM due
      """;

  // The contract's ReadsReport says why this leaves every open read its blobs.
  private static final String CLAIM =
      """
      UPDATE condemned_blobs SET claimable_at = now() + ? * interval '1 millisecond'
      WHERE id = ANY (ARRAY (
        SELECT id FROM condemned_blobs WHERE claimable_at <= now()
          AND turn < ALL (ARRAY (SELECT horizon FROM readers))
          AND id NOT IN (SELECT blob FROM blobs_being_read)
        ORDER BY claimable_at LIMIT ? FOR UPDATE SKIP LOCKED))
      RETURNING id
      """;

  private static final String FORGET =
      """
      WITH deleted AS (DELETE FROM condemned_blobs WHERE id = ANY (?::bytea[]) RETURNING id)
      DELETE FROM former_blobs WHERE blob = ANY (ARRAY (SELECT id FROM deleted))
      """;

  private final JdbcClient jdbc;
  private final GarbageTimes times;
  private final List<Chore> chores;

  Collector(JdbcClient jdbc, GarbageTimes times, List<Chore> chores) {
    this.jdbc = jdbc;
    this.times = times;
    this.chores = chores;
  }

  public List<ByteString> claim(int limit) {
    RequestException.check(limit >= 0, "The limit must not be negative.");
    int count = Math.min(limit, MAX_BLOBS);
    if (Timeline.read(jdbc).isRolledBack()) {
      return List.of();
    }
    doChores();
    jdbc.sql(CLOSE_SILENT_WRITERS).param(times.writerExpiry().toMillis()).update();
    judgeSome(null, times.grace());
    return jdbc.sql(CLAIM)
        .params(times.claimExpiry().toMillis(), count)
        .query((row, index) -> Columns.bytes(row, "id"))
        .list();
  }

  /** Whether a condemned blob waits for some gateway to report its reads. */
  public boolean awaitsReaders() {
    return jdbc.sql(
            "SELECT FROM condemned_blobs WHERE turn >= (SELECT min(horizon) FROM readers) LIMIT 1")
        .query(ResultSet::next);
  }

  /** Does a share of the work that may release blobs. */
  public void doChores() {
    chores.forEach(Chore::doSome);
  }

  /**
   * Judges some of the blobs that had had no reference for {@code grace} at that time. Returns
   * false once there are none.
   */
  public boolean condemnSome(Instant time, Duration grace) {
    return judgeSome(time, grace) > 0;
  }

  /** With no time, it is the present one. */
  private int judgeSome(@Nullable Instant time, Duration grace) {
    int lifted = jdbc.sql(LIFT_PINS).param(BLOBS_JUDGED).update();
    return lifted
        + jdbc.sql(CONDEMN)
            .param(Columns.timestamp(time))
            .param(grace.toMillis())
            .param(BLOBS_JUDGED)
            .query(Integer.class)
            .single();
  }

  public void confirmDeleted(List<ByteString> blobs) {
    jdbc.sql(FORGET).param(Columns.byteas(blobs, ByteString::toByteArray)).update();
  }
}
