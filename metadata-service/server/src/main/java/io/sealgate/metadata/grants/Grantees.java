package io.sealgate.metadata.grants;

import io.sealgate.contract.UserRef;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.access.Role;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.users.Account;
import io.sealgate.metadata.users.Groups;
import io.sealgate.metadata.users.Users;
import io.sealgate.metadata.volumes.BucketExposure;
import io.sealgate.metadata.volumes.StoredSettings;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** What grants need to know of users and groups. */
@Component
final class Grantees {
  private static final String OTHER_WAYS =
      """
      SELECT coalesce('group:' || group_name, CASE WHEN access = 'owner' THEN access ELSE 'grantee' END)
      FROM rights WHERE user_name = ? AND volume_id = ? ORDER BY 1
      """;

  private final JdbcClient jdbc;
  private final Users users;
  private final Groups groups;
  private final StoredSettings settings;

  Grantees(JdbcClient jdbc, Users users, Groups groups, StoredSettings settings) {
    this.jdbc = jdbc;
    this.users = users;
    this.groups = groups;
    this.settings = settings;
  }

  void require(Grantee grantee) {
    if (grantee.group()) {
      groups.require(grantee.name());
    } else {
      users.require(grantee.name(), Reason.NOT_FOUND);
    }
  }

  void checkMayBeGranted(Grantee grantee, Volume volume) {
    require(grantee);
    if (!grantee.group()) {
      users.requireDataUser(grantee.name(), Reason.NOT_FOUND);
      if (grantee.name().equals(volume.getOwner())) {
        throw new RequestException(
            Reason.CONFLICT,
            "The user %s owns the volume %s, and needs no grant."
                .formatted(grantee.name(), volume.getName()));
      }
    }
  }

  /** For a group: whether any member has one. */
  boolean hasPublicKey(Grantee grantee) {
    return jdbc.sql(
            grantee.group()
                ? "SELECT FROM group_members JOIN public_keys USING (user_name) WHERE group_name = ? LIMIT 1"
                : "SELECT FROM public_keys WHERE user_name = ?")
        .param(grantee.name())
        .query(ResultSet::next);
  }

  /** Any group may, through members who have left it. */
  boolean mayHoldKeys(Grantee grantee) {
    return grantee.group()
        || jdbc.sql("SELECT FROM users WHERE name = ? AND had_public_key")
            .param(grantee.name())
            .query(ResultSet::next);
  }

  List<String> waysIn(Volume volume, Grantee grantee) {
    BucketExposure bucket =
        new BucketExposure(volume.getName(), settings.read(volume.getId()).getSettings());
    List<String> ways = new ArrayList<>(ownWaysIn(volume.getId(), bucket, grantee));
    if (!bucket.publicThrough().isEmpty()) {
      ways.add("public");
    }
    return ways;
  }

  private List<String> ownWaysIn(long volumeId, BucketExposure bucket, Grantee grantee) {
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
    List<UserRef> user = users.refs(Set.of(grantee.name()));
    if (user.stream().anyMatch(bucket::policyNames)) {
      ways.add("policy-principal");
    }
    if (user.stream().anyMatch(bucket::aclNames)) {
      ways.add("acl-grantee");
    }
    return ways;
  }
}
