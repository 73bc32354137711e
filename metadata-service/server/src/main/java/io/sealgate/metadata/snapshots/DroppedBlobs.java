package io.sealgate.metadata.snapshots;

import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.garbage.BlobId;
import io.sealgate.metadata.garbage.Chore;
import io.sealgate.metadata.garbage.ReferenceChanges;
import java.util.List;
import org.springframework.core.annotation.Order;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Releases the blobs that block volumes have dropped, once no pin needs them. Each row that stays
 * names a pin that keeps it, so only the rows of a lifted pin are ever looked at again.
 *
 * <p>It does not lock the volume, and so never holds up a commit. That is safe because a dropped
 * row without a pin cannot gain one: under the volume's lock, a new pin is either at the present
 * sequence, which is past the row, or a copy of a pin that still exists. Only one sweep runs at a
 * time, or one could give a row to a pin whose lifting another has just dealt with.
 */
@Component
@Order(2)
final class DroppedBlobs implements Chore {
  private record LiftedPin(long id, long volumeId, long sequence) {}

  private static final int PINS_PER_CALL = 256;
  private static final int ROWS_PER_CALL = 2_000;

  // Rows are locked by others only as their deleted volume is emptied.
  private static final String REOPEN =
      """
      UPDATE held_blobs SET kept_for = NULL WHERE ctid = ANY (ARRAY (
        SELECT ctid FROM held_blobs
        WHERE kept_for = :sequence AND volume_id = :volume
          AND NOT EXISTS (SELECT FROM pins WHERE volume_id = :volume AND sequence = :sequence)
        LIMIT :limit FOR UPDATE SKIP LOCKED))
      """;

  // The latest pin is chosen because snapshots tend to be deleted oldest first.
  private static final String REVIEW =
      """
      WITH reviewed AS MATERIALIZED (
        SELECT ctid AS place, (
            SELECT sequence FROM pins
            WHERE volume_id = h.volume_id AND sequence >= h.added_at AND sequence < h.dropped_at
            ORDER BY sequence DESC LIMIT 1) AS pin
        FROM held_blobs h WHERE dropped_at IS NOT NULL AND kept_for IS NULL
        ORDER BY dropped_at LIMIT ? FOR UPDATE SKIP LOCKED),
      kept AS (
        UPDATE held_blobs SET kept_for = pin FROM reviewed WHERE ctid = place AND pin IS NOT NULL)
      DELETE FROM held_blobs WHERE ctid = ANY (ARRAY (SELECT place FROM reviewed WHERE pin IS NULL))
      RETURNING blob
      """;

  private final JdbcClient jdbc;
  private final Transactions transactions;

  DroppedBlobs(JdbcClient jdbc, Transactions transactions) {
    this.jdbc = jdbc;
    this.transactions = transactions;
  }

  @Override
  public void doSome() {
    transactions.perform(() -> {
      if (Locks.tryHoldSweep(jdbc)) {
        reopenRowsOfLiftedPins();
        review();
      }
    });
  }

  private void reopenRowsOfLiftedPins() {
    List<LiftedPin> pins =
        jdbc.sql("SELECT * FROM lifted_pins ORDER BY id LIMIT ?")
            .param(PINS_PER_CALL)
            .query((row, index) ->
                new LiftedPin(row.getLong("id"), row.getLong("volume_id"), row.getLong("sequence")))
            .list();
    int left = ROWS_PER_CALL;
    for (LiftedPin pin : pins) {
      left -=
          jdbc.sql(REOPEN)
              .param("volume", pin.volumeId())
              .param("sequence", pin.sequence())
              .param("limit", left)
              .update();
      if (left == 0) {
        return;
      }
      jdbc.sql("DELETE FROM lifted_pins WHERE id = ?").param(pin.id()).update();
    }
  }

  private void review() {
    ReferenceChanges references = new ReferenceChanges();
    references.release(
        jdbc.sql(REVIEW)
            .param(ROWS_PER_CALL)
            .query((row, index) -> BlobId.of(Columns.bytes(row, "blob")))
            .list());
    references.send(jdbc);
  }
}
