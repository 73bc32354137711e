package io.sealgate.metadata.gc;

import com.google.common.primitives.Ints;
import com.google.protobuf.ByteString;
import io.sealgate.metadata.commits.Edit;
import io.sealgate.metadata.commits.Edits;
import io.sealgate.metadata.commits.ObjectAddress;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Transactions;
import java.sql.ResultSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Ends the multipart uploads that have had no part for too long. */
@Component
final class IdleUploads {
  private static final int UPLOADS_PER_STEP = 100;
  private static final int PARTS_PER_STEP = 1000;

  /** An upload's primary key. */
  private record Upload(long volumeId, ByteString key, ByteString id) {
    static Upload at(Cursor cursor) {
      ByteString both = cursor.key();
      if (both.isEmpty()) {
        return new Upload(cursor.number(), both, both);
      }
      int keyEnd = Integer.BYTES + both.asReadOnlyByteBuffer().getInt();
      return new Upload(
          cursor.number(), both.substring(Integer.BYTES, keyEnd), both.substring(keyEnd));
    }

    Cursor cursor() {
      return new Cursor(
          volumeId, ByteString.copyFrom(Ints.toByteArray(key.size())).concat(key).concat(id));
    }

    Map<String, Object> parameters() {
      return Map.of("volume", volumeId, "key", key.toByteArray(), "id", id.toByteArray());
    }
  }

  // The age of the upload comes first, which spares reading the parts of most.
  private static final String IS_IDLE =
      """
      CASE WHEN created_epoch_seconds <= :since THEN NOT EXISTS (
        SELECT FROM parts WHERE volume_id = u.volume_id AND upload_serial = u.serial
          AND modified_epoch_seconds > :since) ELSE false END
      """;

  private static final String STRETCH =
      """
      SELECT volume_id, key, id, %s AS idle FROM uploads u
      WHERE (volume_id, key, id) > (:volume, :key, :id) ORDER BY volume_id, key, id LIMIT %d
      """
          .formatted(IS_IDLE, UPLOADS_PER_STEP);

  private static final String STILL_IDLE =
      "SELECT FROM uploads u WHERE volume_id = :volume AND key = :key AND id = :id AND " + IS_IDLE;

  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final GcRow progress;
  private final Edits edits;

  IdleUploads(JdbcClient jdbc, Transactions transactions, GcRow progress, Edits edits) {
    this.edits = edits;
    this.jdbc = jdbc;
    this.transactions = transactions;
    this.progress = progress;
  }

  /** Idleness is counted up to the collection's start, so an upload that began later is safe. */
  Step step(GcRun run) {
    long sinceEpochSeconds = run.startedAt().getEpochSecond() - run.uploadIdleSeconds();
    Map<Upload, Boolean> stretch = new LinkedHashMap<>();
    jdbc.sql(STRETCH)
        .params(Upload.at(run.cursor()).parameters())
        .param("since", sinceEpochSeconds)
        .query(row -> {
          stretch.put(
              new Upload(
                  row.getLong("volume_id"), Columns.bytes(row, "key"), Columns.bytes(row, "id")),
              row.getBoolean("idle"));
        });
    Cursor passed = run.cursor();
    int parts = 0;
    for (Map.Entry<Upload, Boolean> idle : stretch.entrySet()) {
      Upload upload = idle.getKey();
      if (parts >= PARTS_PER_STEP) {
        return new Step.Moved(passed);
      }
      if (idle.getValue()) {
        Optional<Integer> ended = transactions.run(() -> end(upload, sinceEpochSeconds));
        progress.add(run, GcRow.Count.ENDED_UPLOADS, ended.isPresent() ? 1 : 0);
        parts += ended.orElse(0);
      }
      passed = upload.cursor();
    }
    return stretch.size() < UPLOADS_PER_STEP ? new Step.Done() : new Step.Moved(passed);
  }

  /**
   * Judges again under the key's lock, so a part that has just come keeps its upload. Returns how
   * many parts it had, if it was ended.
   */
  private Optional<Integer> end(Upload upload, long sinceEpochSeconds) {
    ObjectAddress address = new ObjectAddress(upload.volumeId(), upload.key().toStringUtf8());
    Edit edit = edits.begin(List.of(address));
    if (!edit.hasVolume(upload.volumeId())
        || !jdbc.sql(STILL_IDLE)
            .params(upload.parameters())
            .param("since", sinceEpochSeconds)
            .query(ResultSet::next)) {
      return Optional.empty();
    }
    int parts = edit.abortUpload(address, upload.id());
    edit.send();
    return Optional.of(parts);
  }
}
