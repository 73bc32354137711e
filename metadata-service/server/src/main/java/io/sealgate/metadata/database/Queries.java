package io.sealgate.metadata.database;

import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.springframework.jdbc.core.ArgumentPreparedStatementSetter;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.PreparedStatementCallback;
import org.springframework.jdbc.core.RowCallbackHandler;

/**
 * Queries that are sent to PostgreSQL in one round trip. They run in order, and each takes its
 * snapshot once the one before has ended, so one may read what an earlier one has locked.
 */
public final class Queries {
  private final List<String> statements = new ArrayList<>();
  private final List<Object> parameters = new ArrayList<>();
  private final List<RowCallbackHandler> readers = new ArrayList<>();

  public void add(String query, RowCallbackHandler reader, Object... values) {
    statements.add(query);
    readers.add(reader);
    Collections.addAll(parameters, values);
  }

  /** No reader is called until all have run. */
  public void send(JdbcTemplate jdbc) {
    if (statements.isEmpty()) {
      return;
    }
    jdbc.execute(
        String.join(";", statements),
        (PreparedStatementCallback<Boolean>)
            all -> {
              new ArgumentPreparedStatementSetter(parameters.toArray()).setValues(all);
              all.execute();
              for (RowCallbackHandler reader : readers) {
                try (ResultSet rows = all.getResultSet()) {
                  while (rows.next()) {
                    reader.processRow(rows);
                  }
                }
                all.getMoreResults();
              }
              return true;
            });
  }
}
