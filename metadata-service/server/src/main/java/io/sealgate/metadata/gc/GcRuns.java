package io.sealgate.metadata.gc;

import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.audit.AuditLog;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.garbage.Readers;
import io.swagger.v3.oas.annotations.media.Schema;
import java.sql.ResultSet;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Starts garbage collections, by request and by the schedule. */
@Component
public final class GcRuns {
  private static final long SHORTEST_SECONDS = 60;
  private static final long LONGEST_SECONDS = Duration.ofDays(3650).toSeconds();

  record GcSchedule(
      @Schema(description = "From the end of a collection to the next. 0 for never.")
          long everySeconds,
      @Schema(
              description =
                  "A multipart upload is ended when it has had no part for so long. 0 for never.")
          long uploadIdleSeconds) {}

  // One that is under way begins anew, so as to cover all that came before this request. It keeps
  // its figures, and the shorter grace period. An earlier idle time would now end uploads that it
  // never meant.
  private static final String START =
      """
      INSERT INTO gc_run AS old (requested, grace_seconds, upload_idle_seconds, phase)
      VALUES (true, :grace::bigint, :idle::bigint, :phase)
      ON CONFLICT (only_row) DO UPDATE SET requested = true, started_at = excluded.started_at,
        grace_seconds = least(old.grace_seconds, excluded.grace_seconds),
        upload_idle_seconds = excluded.upload_idle_seconds,
        phase = excluded.phase, after_number = 0, after_key = '', holder = NULL, token = NULL,
        damaged_files = 0, problem = NULL
      """;

  private static final String IS_DUE =
      """
      SELECT FROM gc_schedule s JOIN deployment d ON d.only_row LEFT JOIN gc_run r ON r.only_row
      WHERE s.only_row AND every_seconds > 0
        AND CASE WHEN r.only_row THEN finished_at ELSE d.created_at END
          < now() - every_seconds * interval '1 second'
      """;

  private static final String SHOW =
      """
      SELECT *, EXISTS (SELECT FROM readers WHERE heard_at > now() - 2 * %s) AS alive,
        (SELECT count(*) FROM incarnations WHERE NOT collectable) AS incarnations
      FROM gc_run WHERE only_row
      """
          .formatted(Readers.TERM);

  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final AuditLog audit;

  GcRuns(JdbcClient jdbc, Transactions transactions, AuditLog audit) {
    this.jdbc = jdbc;
    this.transactions = transactions;
    this.audit = audit;
  }

  /** Either figure, if given, replaces the usual one for this collection. */
  public void start(@Nullable Long graceSeconds, @Nullable Long uploadIdleSeconds, String actor) {
    checkSpan("graceSeconds", graceSeconds);
    checkSpan("uploadIdleSeconds", uploadIdleSeconds);
    transactions.perform(() -> {
      lockSchedule();
      forgetFinished();
      jdbc.sql(START)
          .param("grace", graceSeconds)
          .param("idle", uploadIdleSeconds)
          .param("phase", Phase.UPLOADS.name())
          .update();
      audit.record(
          Act.by(actor, "gc.start")
              .with("graceSeconds", graceSeconds)
              .with("uploadIdleSeconds", uploadIdleSeconds));
    });
  }

  public GcStatus status() {
    return jdbc.sql(SHOW)
        .query((row, index) -> GcStatus.read(row))
        .optional()
        .orElse(GcStatus.NONE);
  }

  void startIfDue() {
    if (isDue()) {
      transactions.perform(() -> {
        lockSchedule();
        if (isDue()) {
          forgetFinished();
          jdbc.sql("INSERT INTO gc_run (requested, phase) VALUES (false, ?)")
              .param(Phase.UPLOADS.name())
              .update();
        }
      });
    }
  }

  GcSchedule schedule() {
    return jdbc.sql("SELECT every_seconds, upload_idle_seconds FROM gc_schedule WHERE only_row")
        .query((row, index) -> new GcSchedule(row.getLong(1), row.getLong(2)))
        .single();
  }

  void setSchedule(GcSchedule wanted, String actor) {
    checkInterval("everySeconds", wanted.everySeconds());
    checkInterval("uploadIdleSeconds", wanted.uploadIdleSeconds());
    transactions.perform(() -> {
      jdbc.sql("UPDATE gc_schedule SET every_seconds = ?, upload_idle_seconds = ? WHERE only_row")
          .params(wanted.everySeconds(), wanted.uploadIdleSeconds())
          .update();
      audit.record(
          Act.by(actor, "gc.schedule")
              .with("everySeconds", wanted.everySeconds())
              .with("uploadIdleSeconds", wanted.uploadIdleSeconds()));
    });
  }

  private boolean isDue() {
    return jdbc.sql(IS_DUE).query(ResultSet::next);
  }

  private void lockSchedule() {
    jdbc.sql("SELECT FROM gc_schedule WHERE only_row FOR UPDATE").query(ResultSet::next);
  }

  /** Holds an unfinished one's row, so that it cannot end before it is begun anew. */
  private void forgetFinished() {
    jdbc.sql("SELECT FROM gc_run WHERE only_row FOR UPDATE").query(ResultSet::next);
    jdbc.sql("DELETE FROM gc_run WHERE only_row AND finished_at IS NOT NULL").update();
  }

  private static void checkSpan(String field, @Nullable Long seconds) {
    RequestException.checkField(
        field,
        seconds == null || (seconds >= 0 && seconds <= LONGEST_SECONDS),
        "The time must be from 0 to ten years.");
  }

  private static void checkInterval(String field, long seconds) {
    RequestException.checkField(
        field,
        seconds == 0 || (seconds >= SHORTEST_SECONDS && seconds <= LONGEST_SECONDS),
        "The time must be from a minute to ten years, or 0 for never.");
  }
}
