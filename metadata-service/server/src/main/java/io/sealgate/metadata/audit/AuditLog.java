package io.sealgate.metadata.audit;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Locks;
import java.time.Instant;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Adds to the log. */
@Component
public final class AuditLog {
  private record End(long number, String hash, Instant now) {}

  private static final String END =
      """
      SELECT number, encode(hash, 'hex') AS hash, clock_timestamp() AS now
      FROM (SELECT) one LEFT JOIN (SELECT * FROM audit_log ORDER BY number DESC LIMIT 1) last ON true
      """;

  private final JdbcClient jdbc;

  public AuditLog(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /**
   * Belongs in the transaction that makes the change, so that neither is kept without the other,
   * and comes last there, since every other change waits from here to the commit.
   */
  public void record(Act act) {
    Locks.holdAuditLog(jdbc);
    End end =
        jdbc.sql(END)
            .query((row, index) ->
                new End(
                    row.getLong("number"),
                    requireNonNullElse(row.getString("hash"), AuditEntry.HASH_BEFORE_FIRST),
                    Columns.instant(row, "now")))
            .single();
    AuditEntry entry = AuditEntry.following(end.hash(), end.number() + 1, end.now(), act);
    jdbc.sql(
            """
            INSERT INTO audit_log (number, time, actor, action, volume, subject, details, hash)
            VALUES (?::bigint, ?::timestamptz, ?, ?, ?, ?, ?, decode(?, 'hex'))
            """)
        .params(entry.fields())
        .param(entry.hash())
        .update();
  }
}
