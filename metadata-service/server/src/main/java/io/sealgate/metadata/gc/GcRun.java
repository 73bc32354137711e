package io.sealgate.metadata.gc;

import io.sealgate.metadata.database.Columns;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * The collection under way, as whoever holds {@code token} sees it.
 *
 * @param grace replaces the usual period
 */
record GcRun(
    long token,
    boolean requested,
    Optional<Duration> grace,
    long uploadIdleSeconds,
    Instant startedAt,
    Phase phase,
    Instant phaseBeganAt,
    Cursor cursor) {
  /** Reads {@code gc_run}, with the schedule's figure as {@code usual_idle_seconds}. */
  static GcRun read(ResultSet row) throws SQLException {
    Long idleSeconds = row.getObject("upload_idle_seconds", Long.class);
    long usualSeconds = row.getLong("usual_idle_seconds");
    return new GcRun(
        row.getLong("token"),
        row.getBoolean("requested"),
        Optional.ofNullable(row.getObject("grace_seconds", Long.class)).map(Duration::ofSeconds),
        idleSeconds != null ? idleSeconds : usualSeconds > 0 ? usualSeconds : Long.MAX_VALUE,
        Columns.instant(row, "started_at"),
        Phase.valueOf(row.getString("phase")),
        Columns.instant(row, "phase_began_at"),
        new Cursor(row.getLong("after_number"), Columns.bytes(row, "after_key")));
  }

  boolean dropsCheckpoints() {
    return grace.filter(Duration::isZero).isPresent();
  }
}
