package io.sealgate.metadata.deployment;

import io.sealgate.metadata.errors.StartupException;
import java.util.Arrays;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Brings the database's tables to the version that this program uses. */
public final class Schema {
  private final Flyway flyway;

  private Schema(Flyway flyway) {
    this.flyway = flyway;
  }

  /** Refuses a schema that is newer. Changes nothing, and comes before any table is read. */
  public static Schema of(DataSource database) {
    Flyway flyway = Flyway.configure().dataSource(database).failOnMissingLocations(true).load();
    for (MigrationInfo applied : flyway.info().applied()) {
      if (applied.getState() == MigrationState.FUTURE_SUCCESS
          || applied.getState() == MigrationState.FUTURE_FAILED) {
        throw new StartupException(
            "The database has schema version %s, which is newer than this program knows."
                .formatted(applied.getVersion()));
      }
    }
    return new Schema(flyway);
  }

  public static String versionOf(JdbcClient jdbc) {
    return jdbc.sql(
            "SELECT version FROM flyway_schema_history WHERE version IS NOT NULL ORDER BY installed_rank DESC LIMIT 1")
        .query(String.class)
        .single();
  }

  /** Makes the tables that a checkpoint of that version was taken from. */
  public void migrateTo(String version) {
    if (Arrays.stream(flyway.info().all())
        .noneMatch(known -> version.equals(String.valueOf(known.getVersion())))) {
      throw new StartupException(
          "The checkpoint has schema version %s, which is newer than this program knows."
              .formatted(version));
    }
    Flyway.configure().configuration(flyway.getConfiguration()).target(version).load().migrate();
  }

  public void migrate() {
    flyway.migrate();
  }
}
