package io.sealgate.metadata.users;

import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The users of a deployment. */
@Component
public final class Users {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._@+=-]{0,127}");

  private final JdbcClient jdbc;

  public Users(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  public void createAdministrator(String name) {
    insert(name, /* administrator= */ true, /* canCreateVolumes= */ true);
  }

  Account create(String name, boolean canCreateVolumes) {
    return insert(name, /* administrator= */ false, canCreateVolumes);
  }

  List<Account> list() {
    return jdbc.sql("SELECT * FROM users ORDER BY name")
        .query((row, index) -> Account.read(row))
        .list();
  }

  /** Declines the request, for the reason given, if there is no such user. */
  public Account require(String name, Reason ifMissing) {
    if (!NAME.matcher(name).matches()) {
      throw new RequestException(ifMissing, "There is no user of that name.");
    }
    return jdbc.sql("SELECT * FROM users WHERE name = ?")
        .param(name)
        .query((row, index) -> Account.read(row))
        .optional()
        .orElseThrow(() -> new RequestException(ifMissing, "There is no user " + name + "."));
  }

  private Account insert(String name, boolean administrator, boolean canCreateVolumes) {
    RequestException.check(
        NAME.matcher(name).matches(),
        "A user name has 1 to 128 letters, digits and characters of ._@+=- and starts with a"
            + " letter or digit.");
    return jdbc.sql(
            """
            INSERT INTO users (name, administrator, can_create_volumes) VALUES (?, ?, ?)
            ON CONFLICT DO NOTHING RETURNING *
            """)
        .params(name, administrator, canCreateVolumes)
        .query((row, index) -> Account.read(row))
        .optional()
        .orElseThrow(
            () -> new RequestException(Reason.CONFLICT, "The user " + name + " already exists."));
  }
}
