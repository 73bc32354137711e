package io.sealgate.metadata.checkpoints;

import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.audit.AuditLog;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.garbage.BlobId;
import io.sealgate.metadata.garbage.ReferenceChanges;
import io.sealgate.metadata.timeline.Timeline;
import java.sql.ResultSet;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Asks for checkpoints, and drops them. */
@Component
public final class Checkpoints {
  /** Over the row of {@code checkpointing}. */
  static final String PENDING = "(wanted > last_stored OR (every_seconds > 0 AND due_at <= now()))";

  private static final String IS_DUE =
      """
      SELECT FROM checkpointing c, timeline t
      WHERE c.only_row AND t.only_row AND rollback IS NULL AND rests_until <= now()
        AND %s
        AND NOT EXISTS (SELECT FROM checkpoints k JOIN writers w ON w.id = k.writer)
      """
          .formatted(PENDING);

  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final AuditLog audit;

  Checkpoints(JdbcClient jdbc, Transactions transactions, AuditLog audit) {
    this.jdbc = jdbc;
    this.transactions = transactions;
    this.audit = audit;
  }

  /** Asks for one that begins after now, and returns the lowest number that it can have. */
  public long request() {
    Timeline.read(jdbc).refuseIfRolledBack();
    return jdbc.sql(
            "UPDATE checkpointing SET wanted = last_begun + 1, asked = last_begun + 1, rests_until = DEFAULT, problem = NULL WHERE only_row RETURNING wanted")
        .query(Long.class)
        .single();
  }

  /** Whether that one, or a later one, has been stored. */
  public boolean isStored(long number) {
    return lastStored() >= number;
  }

  long lastStored() {
    return jdbc.sql("SELECT last_stored FROM checkpointing WHERE only_row")
        .query(Long.class)
        .single();
  }

  /** Why the last attempt failed, if none has succeeded or been asked for since. */
  public Optional<String> problem() {
    return jdbc.sql("SELECT problem FROM checkpointing WHERE only_row AND problem IS NOT NULL")
        .query((row, index) -> row.getString(1))
        .optional();
  }

  /** Whether one should begin now. */
  public boolean isDue() {
    return jdbc.sql(IS_DUE).query(ResultSet::next);
  }

  /** Does nothing unless that one, or a later one, has been stored and is still kept. */
  public void dropOlderThan(long number) {
    transactions.perform(() ->
        dropWhere(
            "number < :number AND :number <= (SELECT max(number) FROM checkpoints WHERE stored_at IS NOT NULL)",
            number));
  }

  /** Even the last one: a full backend may have no room for another until this one has gone. */
  void drop(long number, String actor) {
    transactions.perform(() -> {
      Timeline.share(jdbc).refuseIfRolledBack();
      if (dropWhere("number = :number", number) == 0) {
        throw new RequestException(Reason.NOT_FOUND, "There is no checkpoint " + number + ".");
      }
      audit.record(Act.by(actor, "checkpoint.drop").with("number", number));
    });
  }

  /** Belongs in a transaction. One that is being taken can no longer be finished. */
  int dropWhere(String condition, long number) {
    List<CheckpointRow> dropped =
        jdbc.sql("DELETE FROM checkpoints WHERE " + condition + " RETURNING *")
            .param("number", number)
            .query(CheckpointRow::read)
            .list();
    ReferenceChanges references = new ReferenceChanges();
    for (CheckpointRow row : dropped) {
      jdbc.sql("DELETE FROM writers WHERE id = ?").param(row.writer()).update();
      if (row.signed()) {
        references.release(row.blobs());
      } else {
        row.blobs().forEach(references::register);
      }
    }
    references.send(jdbc);
    // With no grace and before all else, or a recovery could choose one whose data has gone. No
    // later checkpoint has a use for them.
    jdbc.sql(
            "UPDATE blobs SET unreferenced_at = 'epoch', born_after = ? WHERE id = ANY (?::bytea[])")
        .param(Long.MAX_VALUE)
        .param(
            Columns.byteas(
                dropped.stream().flatMap(row -> row.blobs().stream()).toList(), BlobId::toBytes))
        .update();
    return dropped.size();
  }
}
