package io.sealgate.metadata.timeline;

import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Which incarnation this is, and whether its database is known to have been rolled back.
 *
 * @param rollback the evidence, as a clause
 * @param seenIncarnation the highest that any evidence has shown, as is the checkpoint
 */
public record Timeline(
    int incarnation,
    @Nullable String rollback,
    @Nullable Instant noticedAt,
    int seenIncarnation,
    long seenCheckpoint) {
  private static final String READ = "SELECT * FROM timeline WHERE only_row";

  public static Timeline read(JdbcClient jdbc) {
    return read(jdbc, READ);
  }

  /** Until the transaction ends, no rollback is noticed and no incarnation begins. */
  public static Timeline share(JdbcClient jdbc) {
    return read(jdbc, READ + " FOR SHARE");
  }

  static Timeline lock(JdbcClient jdbc) {
    return read(jdbc, READ + " FOR UPDATE");
  }

  private static Timeline read(JdbcClient jdbc, String sql) {
    return jdbc.sql(sql)
        .query((row, index) ->
            new Timeline(
                row.getInt("incarnation"),
                row.getString("rollback"),
                Columns.instantOrNull(row, "noticed_at"),
                row.getInt("seen_incarnation"),
                row.getLong("seen_checkpoint")))
        .single();
  }

  public boolean isRolledBack() {
    return rollback != null;
  }

  /** A sentence for the operator. */
  public Optional<String> problem() {
    return Optional.ofNullable(rollback)
        .map(evidence ->
            "The database was rolled back (%s), so nothing is written or deleted until an administrator accepts its state."
                .formatted(evidence));
  }

  public void refuseIfRolledBack() {
    problem()
        .ifPresent(sentence -> {
          throw new RequestException(Reason.UNAVAILABLE, sentence);
        });
  }
}
