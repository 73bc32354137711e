package io.sealgate.metadata.deployment;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Remembers whether the backend has ever held this deployment's marker. */
@Component
public final class BackendMarker {
  private final JdbcClient jdbc;

  BackendMarker(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  public boolean isAdopted() {
    return jdbc.sql("SELECT backend_adopted FROM deployment WHERE only_row")
        .query(Boolean.class)
        .single();
  }

  public void adopt() {
    jdbc.sql("UPDATE deployment SET backend_adopted = true WHERE only_row").update();
  }
}
