package io.sealgate.metadata.garbage;

import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Pipeline;
import java.util.Collection;
import java.util.SortedMap;
import java.util.TreeMap;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The net changes to reference counts that one transaction makes. They are written once, in one
 * order, so that transactions which share blobs cannot deadlock.
 */
public final class ReferenceChanges {
  private static final String APPLY =
      """
      INSERT INTO blobs AS old (id, writer, sequence, reference_count, unreferenced_at, born_after)
      SELECT id, writer, sequence, change, CASE WHEN change = 0 THEN clock_timestamp() END,
        (SELECT last_snapshot FROM checkpointing WHERE only_row)
      FROM unnest(?::bytea[], ?::bigint[], ?::bigint[], ?::bigint[])
           AS changes (id, writer, sequence, change)
      ON CONFLICT (id) DO UPDATE SET
        reference_count = old.reference_count + excluded.reference_count, dead_before = NULL,
        unreferenced_at =
          CASE WHEN old.reference_count + excluded.reference_count = 0 THEN clock_timestamp() END
      WHERE excluded.reference_count <> 0
      """;

  private final SortedMap<BlobId, Long> changes = new TreeMap<>(BlobId.LOCK_ORDER);

  public void retain(Collection<BlobId> blobs) {
    blobs.forEach(blob -> changes.merge(blob, 1L, Long::sum));
  }

  public void release(Collection<BlobId> blobs) {
    blobs.forEach(blob -> changes.merge(blob, -1L, Long::sum));
  }

  /** Makes a blob known, so that it is freed in time if nothing refers to it. */
  public void register(BlobId blob) {
    changes.putIfAbsent(blob, 0L);
  }

  /** For a transaction that has nothing to send along. */
  public void send(JdbcClient jdbc) {
    Pipeline writes = new Pipeline();
    writeTo(writes);
    writes.send(jdbc);
  }

  public void writeTo(Pipeline writes) {
    if (!changes.isEmpty()) {
      writes.add(
          APPLY,
          Columns.byteas(changes.keySet(), BlobId::toBytes),
          Columns.bigints(changes.keySet(), BlobId::writer),
          Columns.bigints(changes.keySet(), BlobId::sequence),
          Columns.bigints(changes.values(), Long::longValue));
    }
  }
}
