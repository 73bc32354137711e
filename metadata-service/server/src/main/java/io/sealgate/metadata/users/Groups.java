package io.sealgate.metadata.users;

import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Named sets of users, to which volumes can be granted. Groups do not nest, and have no role. */
@Component
public final class Groups {
  /** A group, as the admin API shows one. */
  public record Group(String name, List<String> members, Instant createdAt) {}

  private static final String SELECT =
      """
      SELECT *, ARRAY (SELECT user_name FROM group_members WHERE group_name = name ORDER BY 1) AS members
      FROM groups
      """;

  private final JdbcClient jdbc;
  private final Users users;
  private final PeopleChanges changes;

  Groups(JdbcClient jdbc, Users users, PeopleChanges changes) {
    this.jdbc = jdbc;
    this.users = users;
    this.changes = changes;
  }

  List<Group> list() {
    return jdbc.sql(SELECT + "ORDER BY name").query((row, index) -> read(row)).list();
  }

  public Group require(String name) {
    return jdbc.sql(SELECT + "WHERE name = ?")
        .param(Names.searchable(name))
        .query((row, index) -> read(row))
        .optional()
        .orElseThrow(() -> Names.missing(Reason.NOT_FOUND, "group", name));
  }

  void create(String name, Caller caller) {
    Names.check("group", name);
    changes.apply(() -> {
      if (jdbc.sql("INSERT INTO groups (name) VALUES (?) ON CONFLICT DO NOTHING")
              .param(name)
              .update()
          == 0) {
        throw new RequestException(Reason.CONFLICT, "The group " + name + " already exists.");
      }
      return Act.by(caller.name(), "group.create").onGroup(name);
    });
  }

  /** Its grants go with it. */
  void delete(String name, Caller caller) {
    changes.applyEverywhere(() -> {
      require(name);
      jdbc.sql("DELETE FROM groups WHERE name = ?").param(name).update();
      return Act.by(caller.name(), "group.delete").onGroup(name);
    });
  }

  void add(String name, String user, Caller caller) {
    changes.applyEverywhere(() -> {
      require(name);
      users.requireDataUser(user, Reason.NOT_FOUND);
      jdbc.sql(
              "INSERT INTO group_members (group_name, user_name) VALUES (?, ?) ON CONFLICT DO NOTHING")
          .params(name, user)
          .update();
      return Act.by(caller.name(), "group.add").onUser(user).with("group", name);
    });
  }

  void remove(String name, String user, Caller caller) {
    changes.applyEverywhere(() -> {
      require(name);
      users.require(user, Reason.NOT_FOUND);
      if (jdbc.sql("DELETE FROM group_members WHERE group_name = ? AND user_name = ?")
              .params(name, user)
              .update()
          == 0) {
        throw new RequestException(
            Reason.NOT_FOUND, "The user %s is not in the group %s.".formatted(user, name));
      }
      return Act.by(caller.name(), "group.remove").onUser(user).with("group", name);
    });
  }

  private static Group read(ResultSet row) throws SQLException {
    return new Group(
        row.getString("name"),
        List.of((String[]) row.getArray("members").getArray()),
        Columns.instant(row, "created_at"));
  }
}
