package io.sealgate.metadata.database;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Statements without results, sent to PostgreSQL in one round trip and run in order. */
public final class Pipeline {
  private final List<String> statements = new ArrayList<>();
  private final List<@Nullable Object> parameters = new ArrayList<>();

  public void add(String statement, @Nullable Object... values) {
    statements.add(statement);
    Collections.addAll(parameters, values);
  }

  public void send(JdbcClient jdbc) {
    if (!statements.isEmpty()) {
      jdbc.sql(String.join(";", statements)).params(parameters).update();
    }
  }
}
