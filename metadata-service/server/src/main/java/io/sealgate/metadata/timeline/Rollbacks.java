package io.sealgate.metadata.timeline;

import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.audit.AuditLog;
import io.sealgate.metadata.database.LeaseTerm;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import java.sql.ResultSet;
import java.util.Optional;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Halts a deployment whose database has gone back in time, and lets an operator go on. */
@Component
public final class Rollbacks {
  private static final Logger log = LoggerFactory.getLogger(Rollbacks.class);

  /**
   * What shows that there was a later state.
   *
   * @param words a clause
   * @param incarnation the one that it stems from, or 0 for the present one
   * @param checkpoint the highest that it shows, or 0
   */
  public record Evidence(String words, int incarnation, long checkpoint) {
    public Evidence(String words) {
      this(words, 0, 0);
    }
  }

  /** The evidence in a database that has been loaded from a checkpoint, and no more. */
  public static final String RECOVERY_CUT_SHORT = "a recovery was cut short";

  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final AuditLog audit;
  private final LeaseTerm term;

  Rollbacks(JdbcClient jdbc, Transactions transactions, AuditLog audit, LeaseTerm term) {
    this.jdbc = jdbc;
    this.transactions = transactions;
    this.audit = audit;
    this.term = term;
  }

  /** Call it outside any transaction, which could take it back. */
  public void notice(Evidence evidence) {
    notice(timeline -> Optional.of(evidence));
  }

  /** The judge runs once more under a lock, so that it cannot undo an acceptance beside it. */
  public void notice(Function<Timeline, Optional<Evidence>> judge) {
    if (judge.apply(Timeline.read(jdbc)).isPresent()) {
      transactions.perform(() -> {
        Timeline timeline = Timeline.lock(jdbc);
        judge.apply(timeline).ifPresent(evidence -> halt(timeline, evidence));
      });
    }
  }

  private void halt(Timeline timeline, Evidence evidence) {
    jdbc.sql(
            """
            UPDATE timeline SET rollback = coalesce(rollback, ?), noticed_at = coalesce(noticed_at, now()),
              seen_incarnation = greatest(seen_incarnation, ?), seen_checkpoint = greatest(seen_checkpoint, ?)
            """)
        .params(evidence.words(), evidence.incarnation(), evidence.checkpoint())
        .update();
    if (!timeline.isRolledBack()) {
      Incarnations.endWriting(jdbc);
      // A lease could be renewed until just now, and accepting counts its term from this time.
      jdbc.sql("UPDATE timeline SET noticed_at = clock_timestamp()").update();
      audit.record(Act.by("", "rollback.notice").with("evidence", evidence.words()));
      log.error("{} See 'sealgate rollback show'.", Timeline.read(jdbc).problem().orElseThrow());
    }
  }

  void accept(String actor) {
    waitOutLeases();
    transactions.scan(() -> {
      Timeline timeline = Timeline.lock(jdbc);
      if (!timeline.isRolledBack()) {
        throw new RequestException(Reason.CONFLICT, "No rollback has been noticed.");
      }
      if (RECOVERY_CUT_SHORT.equals(timeline.rollback())) {
        throw new RequestException(
            Reason.CONFLICT,
            "The recovery into this database was cut short; empty it, and recover again.");
      }
      int number =
          Incarnations.begin(
              jdbc,
              Incarnations.Cause.ACCEPTED,
              timeline.seenIncarnation(),
              timeline.seenCheckpoint());
      audit.record(
          Act.by(actor, "rollback.accept")
              .with("evidence", timeline.rollback())
              .with("incarnation", number));
      return number;
    });
  }

  /** A gateway that is cut off serves a disk's reads until its lease ends, void or not. */
  private void waitOutLeases() {
    transactions.scan(() ->
        jdbc.sql(
                """
                SELECT pg_sleep_until(least(noticed_at, now()) + ? * interval '1 millisecond') FROM timeline
                WHERE noticed_at IS NOT NULL AND EXISTS (SELECT FROM block_volumes)
                """)
            .param(term.withMargin().toMillis())
            .query()
            .listOfRows());
  }

  /** Lets the collector have what only earlier incarnations needed, and lifecycle rules run. */
  void releaseEarlier(String actor) {
    transactions.perform(() -> {
      Timeline.share(jdbc).refuseIfRolledBack();
      if (!jdbc.sql("SELECT FROM checkpoints WHERE stored_at IS NOT NULL").query(ResultSet::next)) {
        throw new RequestException(
            Reason.CONFLICT, "This incarnation has no checkpoint of its own yet; take one first.");
      }
      int released =
          jdbc.sql("UPDATE incarnations SET collectable = true WHERE NOT collectable").update();
      if (released > 0) {
        jdbc.sql("UPDATE lifecycle_passes SET next_step_at = now()").update();
        audit.record(Act.by(actor, "incarnation.release").with("incarnations", released));
      }
    });
  }
}
