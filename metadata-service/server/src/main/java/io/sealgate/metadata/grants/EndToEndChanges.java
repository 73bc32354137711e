package io.sealgate.metadata.grants;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.users.PeopleChanges;
import io.sealgate.metadata.users.PublicKeys;
import io.sealgate.metadata.volumekeys.Forgery;
import io.sealgate.metadata.volumekeys.KeyObjects;
import io.sealgate.metadata.volumekeys.VolumeKeys;
import io.sealgate.metadata.volumes.VolumeSpec;
import io.sealgate.metadata.volumes.Volumes;
import io.sealgate.sharing.KeyObject;
import io.sealgate.sharing.KeyObject.Principal;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Takes an end-to-end volume's key object from its owner, and makes the catalog agree with it. */
@Component
final class EndToEndChanges {
  private final JdbcClient jdbc;
  private final Volumes volumes;
  private final VolumeKeys keys;
  private final KeyObjects keyObjects;
  private final PublicKeys publicKeys;
  private final GrantRows rows;
  private final PeopleChanges changes;

  EndToEndChanges(
      JdbcClient jdbc,
      Volumes volumes,
      VolumeKeys keys,
      KeyObjects keyObjects,
      PublicKeys publicKeys,
      GrantRows rows,
      PeopleChanges changes) {
    this.jdbc = jdbc;
    this.volumes = volumes;
    this.keys = keys;
    this.keyObjects = keyObjects;
    this.publicKeys = publicKeys;
    this.rows = rows;
    this.changes = changes;
  }

  /** Refused unless {@code replaces} is the stored revision, or 0 if there is none. */
  void replace(String name, String signed, long replaces, Caller caller) {
    KeyObject object = KeyObject.open(signed);
    VolumeSpec.checkScheme(object.scheme());
    VolumeSpec.checkBlockSize(object.blockSizeBytes());
    changes.applyEverywhere(() -> {
      Locks.holdVolume(jdbc, volumes.require(name).volume().getId());
      Volume volume = volumes.lock(name).volume();
      check(volume, object, replaces, caller);
      takeSealing(volume, object, replaces == 0);
      takeGrants(volume, object, caller);
      keyObjects.store(object, signed);
      return Act.by(caller.name(), "key-object.change")
          .onVolume(name)
          .with("revision", object.revision())
          .with("scheme", object.scheme())
          .with("keyVersion", object.newest().id())
          .with(
              "principals",
              object.principals().stream().map(each -> each.user() + ":" + each.access()).toList())
          .with(
              "files",
              object.files().stream().map(each -> each.user() + ":" + each.key()).toList());
    });
  }

  private void check(Volume volume, KeyObject object, long replaces, Caller caller) {
    if (!volume.getEndToEnd()) {
      throw new RequestException(
          Reason.CONFLICT, "The service keeps this volume's key object itself.");
    }
    String signer = object.signerFingerprint();
    if (!caller.name().equals(volume.getOwner())
        || !publicKeys.requireUsable(caller.name()).fingerprint().equals(signer)) {
      throw new RequestException(
          Reason.FORBIDDEN,
          "Only the volume's owner may change its key object, and signs it with their registered key.");
    }
    RequestException.check(
        object.volume().equals(keyObjects.subjectOf(volume)),
        "The key object is another volume's.");
    if (object.revision() <= replaces
        || replaces != keyObjects.stored(volume.getId()).map(KeyObject::revision).orElse(0L)) {
      throw new RequestException(
          Reason.CONFLICT, "The key object has changed meanwhile; try again.");
    }
    if (object.principal(signer).filter(each -> each.access().equals(KeyObject.OWNER)).isEmpty()) {
      throw new RequestException(
          Reason.CONFLICT, "The owner cannot be removed: an end-to-end volume needs a principal.");
    }
    Forgery.checkScheme(volume.getWriterAuthentication(), object.scheme());
    RequestException.check(
        object.newest().forgeable()
            ? !object.hasReaders()
            : object.scheme().equals(KeyObject.UNFORGEABLE_SCHEME),
        "Handing keys to a reader needs merkle-xts, since " + Forgery.WHY + ".");
  }

  private void takeSealing(Volume volume, KeyObject object, boolean first) {
    ByteString newest = VolumeKeys.parseVersion(object.newest().id());
    jdbc.sql("UPDATE volumes SET key_version = ?, scheme = ?, block_bytes = ? WHERE id = ?")
        .params(newest.toByteArray(), object.scheme(), object.blockSizeBytes(), volume.getId())
        .update();
    if (first || !newest.equals(volume.getKeyVersion())) {
      keys.register(volume.getId(), object.newest());
    }
  }

  /** A principal whose user has gone, or has another key by now, gets no grant. */
  private void takeGrants(Volume volume, KeyObject object, Caller caller) {
    List<Grant> left = new ArrayList<>(rows.list(volume));
    for (Principal each : object.principals()) {
      boolean granted =
          each.access().equals(KeyObject.READ) || each.access().equals(KeyObject.WRITE);
      if (granted
          && hasKey(each.user(), each.fingerprint())
          && !keep(left, each.user(), null, each.access())) {
        rows.put(
            volume,
            Grantee.user(each.user()),
            each.access(),
            /* gatewayOnly= */ false,
            caller.name());
      }
    }
    for (KeyObject.SharedFile each : object.files()) {
      if (hasKey(each.user(), each.fingerprint())
          && !keep(left, each.user(), each.key(), KeyObject.READ)) {
        rows.putFile(volume, each.user(), each.key(), /* gatewayOnly= */ false, caller.name());
      }
    }
    left.forEach(
        grant -> rows.remove(volume, Grantee.user(requireNonNull(grant.user())), grant.file()));
  }

  /** Strikes the grant from those to remove, and returns whether it is right as it is. */
  private static boolean keep(List<Grant> left, String user, @Nullable String file, String access) {
    Optional<Grant> old =
        left.stream()
            .filter(grant -> user.equals(grant.user()) && Objects.equals(file, grant.file()))
            .findAny();
    old.ifPresent(left::remove);
    return old.filter(grant -> grant.access().equals(access)).isPresent();
  }

  private boolean hasKey(String user, String fingerprint) {
    return (user + fingerprint).indexOf('\0') < 0
        && jdbc.sql("SELECT FROM public_keys WHERE user_name = ? AND fingerprint = ?")
            .params(user, fingerprint)
            .query(ResultSet::next);
  }
}
