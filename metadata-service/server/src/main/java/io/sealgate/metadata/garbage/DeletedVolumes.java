package io.sealgate.metadata.garbage;

import com.google.protobuf.ByteString;
import io.sealgate.metadata.database.Pipeline;
import io.sealgate.metadata.database.Transactions;
import java.sql.ResultSet;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Removes what deleted volumes held, in steps short enough to hold up no commit. */
@Component
final class DeletedVolumes implements Chore {
  private static final int VOLUMES_PER_CALL = 16;
  private static final int ROWS_PER_CALL = 2_000;
  private static final int BLOBS_PER_STEP = 20_000;

  // Takes at least one row, however many blobs that has.
  private static final String DELETE_SOME =
      """
      DELETE FROM %1$s WHERE ctid = ANY (ARRAY (
        SELECT ctid FROM (
          SELECT ctid, sum(bytes) OVER (ROWS UNBOUNDED PRECEDING) - bytes AS bytes_before
          FROM (SELECT ctid, octet_length(%2$s) AS bytes FROM %1$s WHERE volume_id = ? LIMIT ?) few
        ) counted WHERE bytes_before < ?))
      RETURNING %2$s, %3$s
      """;

  private static final List<String> STEPS =
      List.of(
          DELETE_SOME.formatted("objects", "blobs", "root"),
          DELETE_SOME.formatted("parts", "blobs", "NULL"),
          DELETE_SOME.formatted("held_blobs", "blob", "NULL"),
          DELETE_SOME.formatted("uploads", "''::bytea", "NULL"));

  private static final String FORGET_IF_EMPTY =
      """
      DELETE FROM deleted_volumes WHERE id = :id
        AND NOT EXISTS (SELECT FROM objects WHERE volume_id = :id)
        AND NOT EXISTS (SELECT FROM parts WHERE volume_id = :id)
        AND NOT EXISTS (SELECT FROM uploads WHERE volume_id = :id)
        AND NOT EXISTS (SELECT FROM held_blobs WHERE volume_id = :id)
      """;

  private final JdbcClient jdbc;
  private final Transactions transactions;

  DeletedVolumes(JdbcClient jdbc, Transactions transactions) {
    this.jdbc = jdbc;
    this.transactions = transactions;
  }

  @Override
  public void doSome() {
    List<Long> volumes =
        jdbc.sql("SELECT id FROM deleted_volumes ORDER BY id LIMIT ?")
            .param(VOLUMES_PER_CALL)
            .query((row, index) -> row.getLong(1))
            .list();
    int removed = 0;
    for (int i = 0; i < volumes.size() && removed < ROWS_PER_CALL; i++) {
      long volumeId = volumes.get(i);
      removed += transactions.run(() -> removeRows(volumeId));
    }
  }

  private int removeRows(long volumeId) {
    boolean locked =
        jdbc.sql("SELECT id FROM deleted_volumes WHERE id = ? FOR UPDATE SKIP LOCKED")
            .param(volumeId)
            .query(ResultSet::next);
    if (!locked) {
      return 0;
    }
    ReferenceChanges references = new ReferenceChanges();
    FormerBlobs formerBlobs = new FormerBlobs();
    int removed = 0;
    for (String step : STEPS) {
      List<List<BlobId>> rows =
          jdbc.sql(step)
              .params(volumeId, ROWS_PER_CALL, BLOBS_PER_STEP * BlobId.BYTES)
              .query((row, index) -> {
                List<BlobId> blobs = BlobId.unpack(row.getBytes(1));
                byte[] root = row.getBytes(2);
                if (root != null) {
                  formerBlobs.add(ByteString.copyFrom(root), blobs);
                }
                return blobs;
              })
              .list();
      rows.forEach(references::release);
      removed += rows.size();
    }
    jdbc.sql(FORGET_IF_EMPTY).param("id", volumeId).update();
    Pipeline writes = new Pipeline();
    references.writeTo(writes);
    formerBlobs.writeTo(writes);
    writes.send(jdbc);
    return removed;
  }
}
