package io.sealgate.metadata.gc;

import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.garbage.BlobId;
import io.sealgate.metadata.garbage.ReferenceChanges;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Ends the multipart uploads that have had no part for too long. */
@Component
final class IdleUploads {
  private static final int UPLOADS_PER_STEP = 100;

  private record Upload(Cursor place, boolean idle) {}

  // The age of the upload comes first, which spares reading the parts of most.
  private static final String IS_IDLE =
      """
      CASE WHEN date_part('epoch', now()) - created_epoch_seconds >= :idle THEN NOT EXISTS (
        SELECT FROM parts WHERE volume_id = u.volume_id AND upload_serial = u.serial
          AND date_part('epoch', now()) - modified_epoch_seconds < :idle) ELSE false END
      """;

  private static final String STRETCH =
      """
      SELECT volume_id, key, bool_or(%s) AS idle FROM uploads u
      WHERE (volume_id, key) > (:number, :key)
      GROUP BY volume_id, key ORDER BY volume_id, key LIMIT %d
      """
          .formatted(IS_IDLE, UPLOADS_PER_STEP);

  private static final String END_ONE =
      """
      DELETE FROM uploads WHERE ctid = (
        SELECT ctid FROM uploads u WHERE volume_id = :number AND key = :key AND %s LIMIT 1)
      RETURNING serial
      """
          .formatted(IS_IDLE);

  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final GcRow progress;

  IdleUploads(JdbcClient jdbc, Transactions transactions, GcRow progress) {
    this.jdbc = jdbc;
    this.transactions = transactions;
    this.progress = progress;
  }

  /** Ends at most one upload, since that may have 10,000 parts. */
  Step step(GcRun run) {
    List<Upload> uploads =
        jdbc.sql(STRETCH)
            .params(run.cursor().parameters())
            .param("idle", run.uploadIdleSeconds())
            .query((row, index) -> new Upload(Cursor.of(row), row.getBoolean("idle")))
            .list();
    Cursor passed = run.cursor();
    for (Upload upload : uploads) {
      if (upload.idle()
          && transactions.run(() -> endOne(upload.place(), run.uploadIdleSeconds()))) {
        progress.add(run, GcRow.Count.ENDED_UPLOADS, 1);
        // The key may have more.
        return new Step.Moved(passed);
      }
      passed = upload.place();
    }
    return uploads.size() < UPLOADS_PER_STEP ? new Step.Done() : new Step.Moved(passed);
  }

  /** Judges again under the key's lock, so a part that has just come keeps its upload. */
  private boolean endOne(Cursor place, long idleSeconds) {
    Locks locks = new Locks();
    locks.add(place.number(), place.key().toStringUtf8());
    locks.hold(jdbc);
    Optional<Long> serial =
        jdbc.sql(END_ONE)
            .params(place.parameters())
            .param("idle", idleSeconds)
            .query(Long.class)
            .optional();
    if (serial.isPresent()) {
      ReferenceChanges references = new ReferenceChanges();
      jdbc.sql("DELETE FROM parts WHERE volume_id = ? AND upload_serial = ? RETURNING blobs")
          .params(place.number(), serial.get())
          .query(row -> {
            references.release(BlobId.unpack(row.getBytes(1)));
          });
      references.send(jdbc);
    }
    return serial.isPresent();
  }
}
