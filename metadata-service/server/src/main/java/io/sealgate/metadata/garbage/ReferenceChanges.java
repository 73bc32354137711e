package io.sealgate.metadata.garbage;

import io.sealgate.contract.SharedBlob;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Pipeline;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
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
      INSERT INTO blobs AS old (id, writer, sequence, reference_count, unreferenced_at, born_after,
                                shared_bytes, shared_parts)
      SELECT id, writer, sequence, change, CASE WHEN change = 0 THEN clock_timestamp() END,
        (SELECT last_snapshot FROM checkpointing WHERE only_row), shared_bytes, shared_parts
      FROM unnest(?::bytea[], ?::bigint[], ?::bigint[], ?::bigint[], ?::bigint[], ?::bigint[])
           AS changes (id, writer, sequence, change, shared_bytes, shared_parts)
      ON CONFLICT (id) DO UPDATE SET
        reference_count = old.reference_count + excluded.reference_count, dead_before = NULL,
        thinned = old.thinned OR excluded.reference_count < 0,
        unreferenced_at =
          CASE WHEN old.reference_count + excluded.reference_count = 0 THEN clock_timestamp() END
      WHERE excluded.reference_count <> 0
      """;

  private final SortedMap<BlobId, Long> changes = new TreeMap<>(BlobId.LOCK_ORDER);
  private final Map<BlobId, SharedBlob> shared = new HashMap<>();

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

  public int blobCount() {
    return changes.size();
  }

  /** Is recorded if this transaction is the first to make the blob known. */
  public void describe(SharedBlob blob) {
    shared.put(BlobId.of(blob.getId()), blob);
  }

  private SharedBlob sharing(BlobId blob) {
    return shared.getOrDefault(blob, SharedBlob.getDefaultInstance());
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
          Columns.bigints(changes.values(), Long::longValue),
          Columns.bigints(changes.keySet(), blob -> sharing(blob).getLengthBytes()),
          Columns.bigints(changes.keySet(), blob -> sharing(blob).getParts()));
    }
  }
}
