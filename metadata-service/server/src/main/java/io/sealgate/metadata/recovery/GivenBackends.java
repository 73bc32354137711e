package io.sealgate.metadata.recovery;

import io.sealgate.metadata.database.Columns;
import java.sql.ResultSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Leaves a restored deployment with just the backends that it was recovered from. */
final class GivenBackends {
  // The keys that opened it come from the environment, and the recorded ones may be out of date.
  private static final String KEEP =
      """
      INSERT INTO backends (id, url, state, joined_revision)
      SELECT ?, ?, ?, revision FROM mirror
      ON CONFLICT (id) DO UPDATE SET url = excluded.url, state = excluded.state,
        joined_revision = excluded.joined_revision
      """;

  private static final String WAS_WHOLE =
      """
      SELECT FROM backends b WHERE id = ANY (?::bigint[]) AND state = 'complete' AND NOT EXISTS (
        SELECT FROM owed_copies WHERE backend_id = b.id AND life_of(blob, writer, sequence) = 'live')
      """;

  private GivenBackends() {}

  /** Belongs in a transaction. Returns warnings. */
  static List<String> keepOnly(JdbcClient jdbc, Map<Integer, String> urls) {
    long[] ids = Columns.bigints(urls.keySet(), Integer::longValue);
    boolean oneWasWhole = jdbc.sql(WAS_WHOLE).param(ids).query(ResultSet::next);
    jdbc.sql(
            """
            UPDATE backends SET state = 'removed', access_key = DEFAULT, wrapped_secret_key = NULL,
              filled_through = DEFAULT, copy_problem = NULL, marker_wanted = false, marker_problem = NULL
            """)
        .update();
    // Several are filled from each other, since each may have missed writes that nothing here
    // records.
    String state = urls.size() == 1 ? "complete" : "announced";
    urls.forEach((id, url) -> jdbc.sql(KEEP).params(id, url, state).update());
    jdbc.sql(
            "DELETE FROM owed_copies WHERE backend_id NOT IN (SELECT id FROM backends WHERE state = 'announced')")
        .update();
    jdbc.sql(
            "UPDATE mirror SET min_copies = least(min_copies, ?), last_backend = greatest(last_backend, ?)")
        .params(urls.size(), Collections.max(urls.keySet()))
        .update();
    return oneWasWhole
        ? List.of()
        : List.of(
            "None of these backends was known to be complete when the checkpoint was taken; a scrub, or --verify, names any file that they lack.");
  }
}
