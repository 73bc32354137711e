package io.sealgate.metadata.grants;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Role;
import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.users.Account;
import io.sealgate.metadata.users.Groups;
import io.sealgate.metadata.users.PeopleChanges;
import io.sealgate.metadata.users.Users;
import io.sealgate.metadata.volumes.Volumes;
import io.swagger.v3.oas.annotations.media.Schema;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Gives and takes back access to object volumes. Each change holds at every gateway on return. */
@Component
final class Grants {
  /** It names either a user or a group. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Grant(
      String volume,
      @Nullable String user,
      @Nullable String group,
      String access,
      String grantedBy,
      Instant grantedAt) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Revocation(
      String volume,
      @Nullable String user,
      @Nullable String group,
      String mode,
      @Schema(
              description =
                  "The user's other ways to the volume: administrator, owner, or group:NAME.")
          List<String> stillAllowedAs) {}

  private static final String DROP = "drop";

  private static final String OTHER_WAYS =
      """
      SELECT coalesce('group:' || group_name, access) FROM rights
      WHERE user_name = ? AND volume_id = ? AND (group_name IS NOT NULL OR access = 'owner') ORDER BY 1
      """;

  private final JdbcClient jdbc;
  private final Volumes volumes;
  private final Users users;
  private final Groups groups;
  private final PeopleChanges changes;

  Grants(JdbcClient jdbc, Volumes volumes, Users users, Groups groups, PeopleChanges changes) {
    this.jdbc = jdbc;
    this.volumes = volumes;
    this.users = users;
    this.groups = groups;
    this.changes = changes;
  }

  /** Those to users come first. */
  List<Grant> list(String volume) {
    return jdbc.sql("SELECT * FROM grants WHERE volume_id = ? ORDER BY user_name, group_name")
        .param(volumes.require(volume).volume().getId())
        .query((row, index) -> read(row, volume))
        .list();
  }

  /** Replaces any grant that the grantee has, so it can also lower one. */
  Grant grant(String volume, Grantee grantee, String access, Caller caller) {
    RequestException.check(
        access.equals("read") || access.equals("write"), "The access must be read or write.");
    AtomicReference<Grant> made = new AtomicReference<>();
    changes.applyEverywhere(() -> {
      Volumes.Found found = volumes.lock(volume);
      if (found.block()) {
        throw new RequestException(
            Reason.INVALID,
            "The volume "
                + volume
                + " is a block volume, which cannot be granted: whoever has its CHAP secret can use it.");
      }
      if (grantee.group()) {
        groups.require(grantee.name());
      } else {
        users.requireDataUser(grantee.name(), Reason.NOT_FOUND);
        if (grantee.name().equals(found.volume().getOwner())) {
          throw new RequestException(
              Reason.CONFLICT,
              "The user %s owns the volume %s, and needs no grant."
                  .formatted(grantee.name(), volume));
        }
      }
      made.set(
          jdbc.sql(
                  """
                  INSERT INTO grants (volume_id, %1$s, access, granted_by) VALUES (?, ?, ?, ?)
                  ON CONFLICT (%1$s, volume_id) DO UPDATE SET
                    access = excluded.access, granted_by = excluded.granted_by, granted_at = now()
                  RETURNING *
                  """
                      .formatted(grantee.column()))
              .params(found.volume().getId(), grantee.name(), access, caller.name())
              .query((row, index) -> read(row, volume))
              .single());
      return grantee.concerns(
          Act.by(caller.name(), "grant.set").onVolume(volume).with("access", access));
    });
    return requireNonNull(made.get());
  }

  /**
   * Without a mode, a revoke does the least that takes back all that the grant gave. A grant gives
   * no key, so that is {@code drop}.
   */
  Revocation revoke(String volume, Grantee grantee, @Nullable String mode, Caller caller) {
    RequestException.check(
        mode == null || mode.equals(DROP),
        "The only mode is drop, which removes the grant and changes no key.");
    long volumeId = volumes.require(volume).volume().getId();
    changes.applyEverywhere(() -> {
      if (grantee.group()) {
        groups.require(grantee.name());
      } else {
        users.require(grantee.name(), Reason.NOT_FOUND);
      }
      if (jdbc.sql("DELETE FROM grants WHERE volume_id = ? AND " + grantee.column() + " = ?")
              .params(volumeId, grantee.name())
              .update()
          == 0) {
        List<String> ways = otherWays(volumeId, grantee);
        throw new RequestException(
            Reason.NOT_FOUND,
            "The %s has no grant on the volume %s%s."
                .formatted(
                    grantee.inWords(),
                    volume,
                    ways.isEmpty() ? "" : ", but still has access as " + String.join(", ", ways)));
      }
      return grantee.concerns(
          Act.by(caller.name(), "grant.revoke").onVolume(volume).with("mode", DROP));
    });
    return new Revocation(
        volume,
        grantee.group() ? null : grantee.name(),
        grantee.group() ? grantee.name() : null,
        DROP,
        otherWays(volumeId, grantee));
  }

  private List<String> otherWays(long volumeId, Grantee grantee) {
    Optional<Role> role =
        grantee.group() ? Optional.empty() : users.find(grantee.name()).map(Account::role);
    if (role.isEmpty() || role.get() == Role.AUDITOR) {
      return List.of();
    }
    List<String> ways = new ArrayList<>();
    if (role.get() == Role.ADMINISTRATOR) {
      ways.add(Role.ADMINISTRATOR.text());
    }
    ways.addAll(
        jdbc.sql(OTHER_WAYS)
            .params(grantee.name(), volumeId)
            .query((row, index) -> row.getString(1))
            .list());
    return ways;
  }

  private static Grant read(ResultSet row, String volume) throws SQLException {
    return new Grant(
        volume,
        row.getString("user_name"),
        row.getString("group_name"),
        row.getString("access"),
        row.getString("granted_by"),
        Columns.instant(row, "granted_at"));
  }
}
