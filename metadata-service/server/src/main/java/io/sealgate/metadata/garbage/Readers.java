package io.sealgate.metadata.garbage;

import io.sealgate.contract.ReadsReport;
import io.sealgate.metadata.database.Columns;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The gateways that are alive, and what each is reading. The contract has the rules. */
@Component
public final class Readers {
  /** How long a silent gateway is waited for, as SQL. */
  public static final String TERM = "interval '15 seconds'";

  // A first report has no horizon, and no read before it.
  private static final String RECORD =
      """
      INSERT INTO readers AS old (id, number, horizon, root_hashes, top_blobs)
      VALUES (:id, :number, coalesce(nullif(:horizon, 0), nextval('read_turns')), :roots::bigint[], :tops::bytea[])
      ON CONFLICT (id) DO UPDATE SET number = excluded.number, horizon = excluded.horizon,
        root_hashes = excluded.root_hashes, top_blobs = excluded.top_blobs, heard_at = now(),
        steady_since =
          CASE WHEN old.heard_at > now() - interval '5 seconds' THEN old.steady_since ELSE now() END
      WHERE excluded.number > old.number
      """;

  // Silence counts only while another gateway is heard, or an outage of the service would end all
  // reads but those of the first to come back.
  private static final String EXPIRE_AND_DRAW =
      """
      WITH expired AS (
        DELETE FROM readers WHERE id = ANY (ARRAY (
          SELECT id FROM readers WHERE heard_at < now() - %1$s
            AND EXISTS (SELECT FROM readers WHERE id = ? AND steady_since < now() - %1$s)
          ORDER BY id FOR UPDATE SKIP LOCKED)))
      SELECT nextval('read_turns')
      """
          .formatted(TERM);

  private final JdbcClient jdbc;

  Readers(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /** Returns a new turn. */
  public long report(ReadsReport report) {
    if (report.getClose()) {
      jdbc.sql("DELETE FROM readers WHERE id = ?").param(report.getReader()).update();
    } else {
      jdbc.sql(RECORD)
          .param("id", report.getReader())
          .param("number", report.getNumber())
          .param("horizon", report.getHorizon())
          .param(
              "roots",
              Columns.bigints(report.getReadsList(), read -> FormerBlobs.hashOf(read.getRoot())))
          .param(
              "tops",
              Columns.byteas(report.getReadsList(), read -> read.getTopBlob().toByteArray()))
          .update();
    }
    return jdbc.sql(EXPIRE_AND_DRAW).param(report.getReader()).query(Long.class).single();
  }
}
