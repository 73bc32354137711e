package io.sealgate.metadata.grants;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sealgate.contract.Volume;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.users.PeopleChanges;
import io.sealgate.metadata.volumekeys.Forgery;
import io.sealgate.metadata.volumekeys.KeyObjects;
import io.sealgate.metadata.volumes.Volumes;
import io.sealgate.sharing.KeyObject;
import io.swagger.v3.oas.annotations.media.Schema;
import java.sql.ResultSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Gives access to volumes and files. Each grant holds at every gateway on return. */
@Component
final class Grants {
  record NewGrant(
      @Schema(description = "read, or write, which includes it.") @Nullable String access,
      @Schema(description = "An object's key, to let a user read that alone.")
          @Nullable String file,
      @Schema(description = "Hand out no key, even to someone who has a public key.")
          @Nullable Boolean gatewayOnly) {}

  private final JdbcClient jdbc;
  private final Volumes volumes;
  private final Grantees grantees;
  private final GrantRows rows;
  private final Forgery forgery;
  private final KeyObjects keyObjects;
  private final PeopleChanges changes;

  Grants(
      JdbcClient jdbc,
      Volumes volumes,
      Grantees grantees,
      GrantRows rows,
      Forgery forgery,
      KeyObjects keyObjects,
      PeopleChanges changes) {
    this.jdbc = jdbc;
    this.volumes = volumes;
    this.grantees = grantees;
    this.rows = rows;
    this.forgery = forgery;
    this.keyObjects = keyObjects;
    this.changes = changes;
  }

  List<Grant> list(String volume) {
    return rows.list(volumes.require(volume).volume());
  }

  /** Replaces any grant that the grantee has, so it can also lower one. */
  Grant grant(String name, Grantee grantee, NewGrant wanted, Caller caller) {
    String access = requireNonNullElse(wanted.access(), "");
    String file = wanted.file();
    boolean gatewayOnly = requireNonNullElse(wanted.gatewayOnly(), false);
    RequestException.check(
        access.equals(KeyObject.READ) || access.equals(KeyObject.WRITE),
        "The access must be read or write.");
    RequestException.check(
        file == null || (access.equals(KeyObject.READ) && !grantee.group()),
        "A single file can be granted only to a user, and only for reading.");
    AtomicReference<Grant> made = new AtomicReference<>();
    changes.applyEverywhere(() -> {
      Volumes.Found found = volumes.lock(name);
      Volume volume = found.volume();
      checkGrantable(found, file);
      grantees.checkMayBeGranted(grantee, volume);
      if (access.equals(KeyObject.READ) && !gatewayOnly && grantees.hasPublicKey(grantee)) {
        forgery.checkReaderMayHold(volume);
        forgery.tryHandToReader(volume.getKeyVersion());
      }
      if (file == null) {
        rows.put(volume, grantee, access, gatewayOnly, caller.name());
      } else {
        rows.putFile(volume, grantee.name(), file, gatewayOnly, caller.name());
      }
      keyObjects.refresh(volume);
      made.set(rows.find(volume, grantee, file).orElseThrow());
      return grantee.concerns(
          Act.by(caller.name(), "grant.set")
              .onVolume(name)
              .with("access", access)
              .with("file", file)
              .with("gatewayOnly", gatewayOnly ? true : null));
    });
    return requireNonNull(made.get());
  }

  private void checkGrantable(Volumes.Found found, @Nullable String file) {
    Volume volume = found.volume();
    Volumes.refuseIfEndToEnd(volume, "grants are made");
    if (found.block()) {
      RequestException.check(file == null, "A block volume has no files.");
      RequestException.check(
          jdbc.sql(
                  "SELECT FROM block_volumes WHERE volume_id = ? AND wrapped_target_secret IS NOT NULL")
              .param(volume.getId())
              .query(ResultSet::next),
          "The volume "
              + volume.getName()
              + " has no CHAP, so anyone who reaches the port can use it, and a grant would mean nothing.");
    } else if (file != null
        && !jdbc.sql("SELECT FROM current_objects WHERE volume_id = ? AND key = ?")
            .params(volume.getId(), file.getBytes(UTF_8))
            .query(ResultSet::next)) {
      throw new RequestException(
          Reason.NOT_FOUND, "file", "The volume " + volume.getName() + " has no such file.");
    }
  }
}
