package io.sealgate.metadata.backends;

import io.sealgate.contract.BackendStatus;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.gateways.GatewayStatuses.Run;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Puts together what the catalog and the gateways know of each backend. */
@Component
public final class BackendDescriptions {
  // Owed deletes do not count, unless there are too many rows to tell them from the rest.
  private static final String SELECT =
      """
      SELECT *, (
        SELECT CASE WHEN count(*) = 100000 THEN count(*) ELSE
          count(*) FILTER (WHERE (
            SELECT reference_count > 0 OR pin_of(born_after, dead_before) IS NOT NULL
            FROM blobs WHERE id = few.blob)) END
        FROM (SELECT blob FROM owed_copies WHERE backend_id = b.id LIMIT 100000) few) AS missing
      FROM live_backends b ORDER BY id
      """;

  private final JdbcClient jdbc;

  BackendDescriptions(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  public List<BackendDetails> list(List<Run> runs) {
    List<Run> answering = runs.stream().filter(Run::answering).toList();
    return jdbc.sql(SELECT).query((row, index) -> read(row, answering)).list();
  }

  private static BackendDetails read(ResultSet row, List<Run> runs) throws SQLException {
    int id = row.getInt("id");
    long missing = row.getLong("missing");
    Optional<BackendStatus> measured =
        runs.stream()
            .flatMap(run -> run.status().getBackendsList().stream())
            .filter(status -> status.getId() == id && status.getTotalBytes() > 0)
            .findFirst();
    String accessKey = row.getString("access_key");
    return new BackendDetails(
        id,
        row.getString("url"),
        !row.getString("state").equals("complete")
            ? "filling"
            : missing > 0 ? "behind" : "complete",
        missing,
        missing > 0 ? row.getString("copy_problem") : null,
        runs.stream().flatMap(run -> run.problemWith(id).stream()).findFirst().orElse(null),
        measured.map(BackendStatus::getTotalBytes).orElse(null),
        measured.map(BackendStatus::getFreeBytes).orElse(null),
        accessKey.isEmpty() ? null : accessKey,
        Columns.instant(row, "added_at"));
  }
}
