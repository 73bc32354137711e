package io.sealgate.metadata.volumes;

import io.sealgate.contract.Volume;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.users.PeopleChanges;
import io.sealgate.metadata.users.Users;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Gives volumes to other users. */
@Component
final class Owners {
  private final JdbcClient jdbc;
  private final Volumes volumes;
  private final Users users;
  private final PeopleChanges changes;

  Owners(JdbcClient jdbc, Volumes volumes, Users users, PeopleChanges changes) {
    this.jdbc = jdbc;
    this.volumes = volumes;
    this.users = users;
    this.changes = changes;
  }

  /** An owner has no grant of their own, so that a later transfer leaves them none. */
  void transfer(String name, String owner, Caller caller) {
    changes.applyEverywhere(() -> {
      Volume volume = volumes.lock(name).volume();
      users.requireDataUser(owner, Reason.INVALID);
      if (volume.getEndToEnd()) {
        swapWithWriter(volume, owner, caller);
      }
      jdbc.sql("UPDATE volumes SET owner = ? WHERE id = ?").params(owner, volume.getId()).update();
      jdbc.sql("DELETE FROM grants WHERE user_name = ? AND volume_id = ?")
          .params(owner, volume.getId())
          .update();
      return Act.by(caller.name(), "volume.transfer")
          .onVolume(name)
          .onUser(owner)
          .with("from", volume.getOwner());
    });
  }

  /** Only someone who holds the keys can take over, and the former owner goes on holding them. */
  private void swapWithWriter(Volume volume, String owner, Caller caller) {
    int swapped =
        jdbc.sql(
                "UPDATE grants SET user_name = ?, granted_by = ? WHERE user_name = ? AND volume_id = ? AND access = 'write'")
            .params(volume.getOwner(), caller.name(), owner, volume.getId())
            .update();
    if (swapped == 0) {
      throw new RequestException(
          Reason.CONFLICT,
          "An end-to-end volume can go only to a user who has a write grant on it.");
    }
  }
}
