package io.sealgate.metadata.traces;

import io.sealgate.contract.Volume;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Describes a volume's traces. */
@Component
final class Traces {
  /**
   * A trace, without its rows.
   *
   * @param endsAt when it stopped, or else when it will stop by itself
   * @param droppedRows requests that are known to be missing: past the limit, or in an outage
   * @param complete it has stopped, dropped nothing, and has heard the last from every gateway
   */
  record Trace(
      long id,
      String volume,
      boolean recording,
      Instant startedAt,
      Instant endsAt,
      int rowLimit,
      int rows,
      long droppedRows,
      boolean complete) {}

  private static final String OF_VOLUME =
      """
      SELECT *, NOT EXISTS (SELECT FROM trace_recorders WHERE trace_id = id AND NOT ended) AS heard
      FROM traces WHERE volume_id = ? ORDER BY id
      """;

  private final JdbcClient jdbc;

  Traces(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  List<Trace> oldestFirst(Volume volume) {
    return jdbc.sql(OF_VOLUME)
        .param(volume.getId())
        .query((row, index) -> read(row, volume))
        .list();
  }

  Trace require(Volume volume, long id) {
    return oldestFirst(volume).stream()
        .filter(trace -> trace.id() == id)
        .findFirst()
        .orElseThrow(() ->
            new RequestException(
                Reason.NOT_FOUND, "The volume " + volume.getName() + " has no trace " + id + "."));
  }

  private static Trace read(ResultSet row, Volume volume) throws SQLException {
    boolean recording = row.getBoolean("recording");
    long droppedRows = row.getLong("dropped_rows");
    return new Trace(
        row.getLong("id"),
        volume.getName(),
        recording,
        Columns.instant(row, "started_at"),
        Columns.instant(row, "ends_at"),
        row.getInt("row_limit"),
        row.getInt("row_count"),
        droppedRows,
        !recording && droppedRows == 0 && row.getBoolean("in_sync") && row.getBoolean("heard"));
  }
}
