package io.sealgate.metadata.deployment;

import io.sealgate.metadata.errors.StartupException;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;

/** Brings the database's tables to the version that this program uses. */
final class Schema {
  private Schema() {}

  static void migrate(DataSource database) {
    Flyway flyway = Flyway.configure().dataSource(database).failOnMissingLocations(true).load();
    for (MigrationInfo applied : flyway.info().applied()) {
      if (applied.getState() == MigrationState.FUTURE_SUCCESS
          || applied.getState() == MigrationState.FUTURE_FAILED) {
        throw new StartupException(
            "The database has schema version %s, which is newer than this program knows."
                .formatted(applied.getVersion()));
      }
    }
    flyway.migrate();
  }
}
