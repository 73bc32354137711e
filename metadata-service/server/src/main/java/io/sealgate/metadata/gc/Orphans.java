package io.sealgate.metadata.gc;

import com.google.protobuf.ByteString;
import io.sealgate.contract.GcTask;
import io.sealgate.contract.ListBlobs;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.garbage.BlobId;
import io.sealgate.metadata.garbage.Readers;
import io.sealgate.sharing.checkpoint.CheckpointHead;
import java.sql.ResultSet;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Decides which listed blobs the catalog does not know.
 *
 * <p>Invariant: a listing can only make a blob known, with no references, and only one that is dead
 * for good. That then waits out the grace period and is condemned like any other.
 */
@Component
final class Orphans {
  private static final int MAX_NOMINATED = 10_000;

  /** Bounds what a backend that makes up names can add to the catalog in one collection. */
  private static final long MOST_UNKNOWN_BLOBS = 1_000_000;

  private static final String IS_A_GATEWAYS =
      """
      NOT EXISTS (SELECT FROM direct_writers WHERE writer_id = w.id)
        AND NOT EXISTS (SELECT FROM checkpoints WHERE writer = w.id)
      """;

  // Closing a writer is always safe. Its gateway, if it comes back, fails the uploads under way.
  private static final String CLOSE_DEAD_WRITERS =
      """
      DELETE FROM writers WHERE id = ANY (ARRAY (
        SELECT id FROM writers w WHERE last_seen_at < now() - %1$s AND %2$s
          AND EXISTS (SELECT FROM readers WHERE id = ? AND steady_since < now() - %1$s)
        FOR UPDATE SKIP LOCKED))
      """
          .formatted(Readers.TERM, IS_A_GATEWAYS);

  // A report that arrives a second after the compaction was made after it.
  private static final String ANY_UNHEARD =
      """
      SELECT FROM writers w WHERE last_seen_at < ?::timestamptz + interval '1 second' AND %s LIMIT 1
      """
          .formatted(IS_A_GATEWAYS);

  // No kept checkpoint names a dead blob, and no later one will.
  private static final String ADOPT =
      """
      INSERT INTO blobs (id, writer, sequence, reference_count, unreferenced_at, dead_before)
      SELECT blob, writer, sequence, 0, clock_timestamp(), 0
      FROM unnest(?::bytea[], ?::bigint[], ?::bigint[]) AS listed (blob, writer, sequence)
      WHERE life_of(blob, writer, sequence) = 'dead'
        AND (SELECT 1 FROM condemned_blobs WHERE id = blob) IS NULL
      ON CONFLICT DO NOTHING
      """;

  private final JdbcClient jdbc;
  private final Transactions transactions;

  Orphans(JdbcClient jdbc, Transactions transactions) {
    this.jdbc = jdbc;
    this.transactions = transactions;
  }

  /**
   * A gateway's blobs are orphans only once its writer is closed, so a collection that someone
   * asked for first learns of each whether it is alive.
   */
  Step awaitWriters(GcRun run, long reader) {
    if (!run.requested()) {
      return new Step.Done();
    }
    jdbc.sql(CLOSE_DEAD_WRITERS).param(reader).update();
    boolean unheard =
        jdbc.sql(ANY_UNHEARD).param(Columns.timestamp(run.phaseBeganAt())).query(ResultSet::next);
    return unheard ? new Step.Waiting() : new Step.Done();
  }

  Step next(GcRun run) {
    if (!run.cursor().equals(Cursor.START)) {
      return new Step.Done();
    }
    long known =
        transactions.scan(() ->
            jdbc.sql("SELECT (SELECT count(*) FROM blobs) + (SELECT count(*) FROM condemned_blobs)")
                .query(Long.class)
                .single());
    ListBlobs.Builder listing =
        ListBlobs.newBuilder()
            .addAllPrefixes(prefixes())
            .setMostBlobs(2 * known + MOST_UNKNOWN_BLOBS);
    return new Step.Task(GcTask.newBuilder().setListBlobs(listing), Cursor.at(1));
  }

  /** Returns how many were orphans. */
  int nominate(List<ByteString> listed) {
    RequestException.check(listed.size() <= MAX_NOMINATED, "Too many blobs are named at once.");
    RequestException.check(
        listed.stream().allMatch(id -> id.size() == BlobId.BYTES), "A blob's id has 24 bytes.");
    List<Long> prefixes = prefixes();
    List<BlobId> blobs =
        listed.stream()
            .map(BlobId::of)
            .filter(blob -> prefixes.contains(blob.prefix()))
            .sorted(BlobId.LOCK_ORDER)
            .toList();
    return jdbc.sql(ADOPT)
        .param(Columns.byteas(blobs, BlobId::toBytes))
        .param(Columns.bigints(blobs, BlobId::writer))
        .param(Columns.bigints(blobs, BlobId::sequence))
        .update();
  }

  /** Checkpoints' heads have one prefix, whichever incarnation wrote them. */
  private List<Long> prefixes() {
    return jdbc.sql(
            """
            SELECT prefix FROM incarnations WHERE collectable
            UNION ALL SELECT ?::bigint WHERE NOT EXISTS (SELECT FROM incarnations WHERE NOT collectable)
            """)
        .param(CheckpointHead.BLOB_PREFIX)
        .query((row, index) -> row.getLong(1))
        .list();
  }
}
