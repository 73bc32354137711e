package io.sealgate.metadata.users;

import io.sealgate.metadata.database.Columns;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;

/** A user, as the admin API shows one. */
public record Account(
    String name, boolean administrator, boolean canCreateVolumes, Instant createdAt) {

  static Account read(ResultSet row) throws SQLException {
    return new Account(
        row.getString("name"),
        row.getBoolean("administrator"),
        row.getBoolean("can_create_volumes"),
        Columns.instant(row, "created_at"));
  }
}
