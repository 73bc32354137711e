package io.sealgate.metadata.access;

import io.sealgate.contract.Access;
import io.sealgate.contract.FileRight;
import io.sealgate.metadata.database.Columns;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** What members hold on volumes: as the owner, by a grant, or through a group. */
@Component
public final class Rights {
  private final JdbcClient jdbc;

  Rights(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /** The user's best right on each volume that they have one on, by its id. */
  public Map<Long, Access> of(String user) {
    Map<Long, Access> best = new HashMap<>();
    jdbc.sql("SELECT volume_id, access FROM rights WHERE user_name = ?")
        .param(user)
        .query(row -> {
          best.merge(
              row.getLong("volume_id"), read(row), (a, b) -> a.getNumber() > b.getNumber() ? a : b);
        });
    return best;
  }

  /** The single files that the user may read. */
  public List<FileRight> filesOf(String user) {
    return jdbc.sql("SELECT volume_id, key FROM file_grants WHERE user_name = ? ORDER BY 1, 2")
        .param(user)
        .query((row, index) ->
            FileRight.newBuilder()
                .setVolumeId(row.getLong("volume_id"))
                .setKey(Columns.utf8(row, "key"))
                .build())
        .list();
  }

  public boolean reachesAnyFile(String user, long volumeId) {
    return of(user).containsKey(volumeId)
        || filesOf(user).stream().anyMatch(file -> file.getVolumeId() == volumeId);
  }

  public boolean mayWrite(String user, long volumeId) {
    return of(user).getOrDefault(volumeId, Access.NO_ACCESS).getNumber()
        >= Access.WRITE_ACCESS_VALUE;
  }

  /** Tells, by a volume's name, whether to show it to the caller. */
  public Predicate<String> visibleTo(Caller caller) {
    if (caller.seesAll()) {
      return volume -> true;
    }
    Set<String> names =
        jdbc.sql("SELECT name FROM rights JOIN volumes ON id = volume_id WHERE user_name = ?")
            .param(caller.name())
            .query((row, index) -> row.getString(1))
            .set();
    return names::contains;
  }

  private static Access read(ResultSet row) throws SQLException {
    return switch (row.getString("access")) {
      case "read" -> Access.READ_ACCESS;
      case "write" -> Access.WRITE_ACCESS;
      case "owner" -> Access.OWNER_ACCESS;
      default -> throw new IllegalStateException("a grant names an unknown access");
    };
  }
}
