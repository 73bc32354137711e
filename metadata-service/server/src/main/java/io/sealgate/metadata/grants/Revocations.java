package io.sealgate.metadata.grants;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.rekeying.KeyRotations;
import io.sealgate.metadata.rekeying.Rekeying;
import io.sealgate.metadata.users.PeopleChanges;
import io.sealgate.metadata.volumekeys.KeyObjects;
import io.sealgate.metadata.volumekeys.VolumeKeys;
import io.sealgate.metadata.volumes.Volumes;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Takes grants back. Each revocation holds at every gateway on return. */
@Component
final class Revocations {
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Revocation(
      String volume,
      @Nullable String user,
      @Nullable String group,
      @Nullable String file,
      Rekeying mode,
      String keyVersion,
      @Schema(
              description =
                  "The user's other ways to the volume: administrator, owner, grantee, group:NAME, policy-principal, acl-grantee or public.")
          List<String> stillAllowedAs) {}

  private final Volumes volumes;
  private final Grantees grantees;
  private final GrantRows rows;
  private final KeyRotations rotations;
  private final KeyObjects keyObjects;
  private final PeopleChanges changes;

  Revocations(
      Volumes volumes,
      Grantees grantees,
      GrantRows rows,
      KeyRotations rotations,
      KeyObjects keyObjects,
      PeopleChanges changes) {
    this.volumes = volumes;
    this.grantees = grantees;
    this.rows = rows;
    this.rotations = rotations;
    this.keyObjects = keyObjects;
    this.changes = changes;
  }

  /** Without a mode it is lazy for someone who may hold keys, and otherwise drop. */
  Revocation revoke(
      String name,
      Grantee grantee,
      @Nullable String file,
      @Nullable String modeText,
      Caller caller) {
    Rekeying asked = modeText == null ? null : Rekeying.ofRevoke(modeText);
    Volumes.Found found = volumes.require(name);
    Volume volume = found.volume();
    Volumes.refuseIfEndToEnd(volume, "grants are revoked");
    AtomicReference<Rekeying> used = new AtomicReference<>();
    changes.applyEverywhere(() -> {
      grantees.require(grantee);
      if (rows.find(volume, grantee, file).isEmpty()) {
        throw noGrant(volume, grantee, file);
      }
      Rekeying mode =
          requireNonNullElse(asked, grantees.mayHoldKeys(grantee) ? Rekeying.LAZY : Rekeying.DROP);
      used.set(mode);
      rows.remove(volume, grantee, file);
      Act act =
          grantee.concerns(Act.by(caller.name(), "grant.revoke").onVolume(name).with("file", file));
      if (mode != Rekeying.DROP) {
        return rotations.rotate(found, mode, act);
      }
      keyObjects.refresh(volume);
      return act.with("mode", mode);
    });
    Rekeying mode = requireNonNull(used.get());
    if (mode != Rekeying.DROP) {
      rotations.awaitGateways(found);
    }
    return new Revocation(
        name,
        grantee.group() ? null : grantee.name(),
        grantee.group() ? grantee.name() : null,
        file,
        mode,
        VolumeKeys.versionName(volumes.require(name).volume().getKeyVersion()),
        grantees.waysIn(volume, grantee));
  }

  private RequestException noGrant(Volume volume, Grantee grantee, @Nullable String file) {
    List<String> ways = grantees.waysIn(volume, grantee);
    return new RequestException(
        Reason.NOT_FOUND,
        "The %s has no grant on %sthe volume %s%s."
            .formatted(
                grantee.inWords(),
                file == null ? "" : "that file of ",
                volume.getName(),
                ways.isEmpty() ? "" : ", but still has access as " + String.join(", ", ways)));
  }
}
