package io.sealgate.metadata.users;

import io.sealgate.contract.UserRef;
import io.sealgate.metadata.access.Role;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Finds users. */
@Component
public final class Users {
  /** The administrator that client.env names, who can be neither removed, demoted nor disabled. */
  public static final String BUILT_IN = "admin";

  private static final String SELECT =
      """
      SELECT *, ARRAY (SELECT group_name FROM group_members WHERE user_name = name ORDER BY 1) AS groups
      FROM users
      """;

  private final JdbcClient jdbc;

  Users(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  List<Account> list() {
    return jdbc.sql(SELECT + "ORDER BY name").query((row, index) -> read(row)).list();
  }

  public Optional<Account> find(String name) {
    return jdbc.sql(SELECT + "WHERE name = ?")
        .param(Names.searchable(name))
        .query((row, index) -> read(row))
        .optional();
  }

  /** Those of them that exist, by name. */
  public List<UserRef> refs(Collection<String> names) {
    return jdbc.sql("SELECT name, serial FROM users WHERE name = ANY (?::text[]) ORDER BY name")
        .param(Columns.texts(names, Names::searchable))
        .query((row, index) ->
            UserRef.newBuilder().setName(row.getString(1)).setId(row.getLong(2)).build())
        .list();
  }

  /** Declines the request, for the reason given, if there is no such user. */
  public Account require(String name, Reason ifMissing) {
    return find(name).orElseThrow(() -> Names.missing(ifMissing, "user", name));
  }

  /** As {@link #require}, for someone who is to be given a way to data. */
  public void requireDataUser(String name, Reason ifMissing) {
    if (require(name, ifMissing).role() == Role.AUDITOR) {
      throw new RequestException(
          Reason.CONFLICT,
          "The user " + name + " is an auditor, and an auditor has no access to data.");
    }
  }

  private static Account read(ResultSet row) throws SQLException {
    return new Account(
        row.getString("name"),
        Role.named(row.getString("role")),
        row.getBoolean("can_create_volumes"),
        row.getBoolean("disabled"),
        row.getString("password_hash") != null,
        List.of((String[]) row.getArray("groups").getArray()),
        Columns.instant(row, "created_at"));
  }
}
