package io.sealgate.direct;

import io.sealgate.engine.seal.Epoch;
import io.sealgate.sharing.KeyBundle;
import io.sealgate.sharing.KeyObject;
import io.sealgate.sharing.KeyObject.Principal;
import io.sealgate.sharing.KeyObject.SharedFile;
import io.sealgate.sharing.KeyObject.Version;
import io.sealgate.sharing.pgp.KeyException;
import io.sealgate.sharing.pgp.PgpCertificate;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The next revision of an end-to-end volume's key object, while its owner changes it. */
final class KeyObjectDraft {
  /** Finds the epoch of a shared file. Empty if the file is empty, or gone. */
  interface Epochs {
    Optional<Epoch> of(String key) throws IOException;
  }

  /** Says whether that is still the user's key. */
  interface Registry {
    boolean has(String user, PgpCertificate key) throws IOException;
  }

  private record Holder(String access, PgpCertificate key) {}

  private record Share(String key, String user) {}

  private static final SecureRandom RANDOM = new SecureRandom();
  private static final String ESCROW_USER = "";

  private final KeyObject.Subject volume;
  private final KeyBundle keys;
  private final List<Version> versions = new ArrayList<>();
  private final Map<String, Holder> holders = new TreeMap<>();
  private final Map<Share, PgpCertificate> shares = new LinkedHashMap<>();
  private final Set<String> writers = new LinkedHashSet<>();
  private String scheme;
  private int blockBytes;

  KeyObjectDraft(KeyObject.Subject volume, String scheme, int blockBytes) {
    this.volume = volume;
    this.keys = new KeyBundle();
    this.scheme = scheme;
    this.blockBytes = blockBytes;
    rotate();
  }

  KeyObjectDraft(KeyObject old, KeyBundle keys) {
    this.volume = old.volume();
    this.keys = keys;
    this.scheme = old.scheme();
    this.blockBytes = old.blockSizeBytes();
    versions.addAll(old.versions());
    writers.addAll(old.writers());
    // Whoever signs this one is the owner, and a former owner goes on as a writer.
    old.principals()
        .forEach(each ->
            holders.put(
                each.user(),
                new Holder(
                    each.mayWrite() ? KeyObject.WRITE : each.access(),
                    PgpCertificate.stored(each.publicKey()))));
    old.files()
        .forEach(each ->
            shares.put(
                new Share(each.key(), each.user()), PgpCertificate.stored(each.publicKey())));
  }

  void rotate() {
    byte[] id = new byte[16];
    byte[] key = new byte[32];
    RANDOM.nextBytes(id);
    RANDOM.nextBytes(key);
    Version version =
        new Version(
            HexFormat.of().formatHex(id),
            KeyBundle.fingerprintOf(key),
            !scheme.equals(KeyObject.UNFORGEABLE_SCHEME));
    versions.add(version);
    keys.put(version.id(), key);
  }

  /** Takes a new key with it, so that no key serves two schemes. */
  void sealWith(Optional<String> newScheme, OptionalInt newBlockBytes) {
    if (!newScheme.orElse(scheme).equals(scheme)
        || newBlockBytes.orElse(blockBytes) != blockBytes) {
      scheme = newScheme.orElse(scheme);
      blockBytes = newBlockBytes.orElse(blockBytes);
      rotate();
    }
  }

  void destroy(String version) {
    versions.subList(0, versions.size() - 1).removeIf(each -> each.id().equals(version));
  }

  boolean knows(String user, PgpCertificate key) {
    return Stream.concat(
            Stream.ofNullable(holders.get(user)).map(Holder::key),
            shares.entrySet().stream()
                .filter(each -> each.getKey().user().equals(user))
                .map(Map.Entry::getValue))
        .anyMatch(known -> known.fingerprint().equals(key.fingerprint()));
  }

  boolean hasEscrow(PgpCertificate key) {
    return knows(ESCROW_USER, key);
  }

  void setEscrow(PgpCertificate key) {
    grant(ESCROW_USER, KeyObject.ESCROW, key);
  }

  void grant(String user, String access, PgpCertificate key) {
    holders.put(user, new Holder(access, key));
  }

  void share(String key, String user, PgpCertificate reader) {
    shares.put(new Share(key, user), reader);
  }

  /** Returns whether there was such a grant. */
  boolean revoke(String user, Optional<String> file) {
    return file.isPresent()
        ? shares.remove(new Share(file.get(), user)) != null
        : holders.remove(user) != null;
  }

  KeyObject.Subject volume() {
    return volume;
  }

  /** Someone whose user or key has gone is in no list of grants, and must get no further keys. */
  void dropUnless(String owner, Registry registry, Consumer<String> notices) throws IOException {
    Set<String> dropped = new TreeSet<>();
    for (Map.Entry<String, Holder> each : Map.copyOf(holders).entrySet()) {
      String user = each.getKey();
      if (!user.equals(owner)
          && !user.equals(ESCROW_USER)
          && !registry.has(user, each.getValue().key())) {
        holders.remove(user);
        dropped.add(user);
      }
    }
    for (Map.Entry<Share, PgpCertificate> each : Map.copyOf(shares).entrySet()) {
      if (!registry.has(each.getKey().user(), each.getValue())) {
        shares.remove(each.getKey());
        dropped.add(each.getKey().user());
      }
    }
    dropped.forEach(user ->
        notices.accept(
            "warning: %s loses their grant, since the user or their key has gone. They may have kept the keys: see key rotate."
                .formatted(user)));
  }

  KeyObject finish(
      long revision, String owner, PgpCertificate ownKey, Epochs epochs, Consumer<String> notices)
      throws IOException {
    grant(owner, KeyObject.OWNER, ownKey);
    holders
        .entrySet()
        .removeIf(each ->
            !each.getKey().equals(owner)
                && hasLapsed(each.getKey(), each.getValue().key(), notices));
    shares.entrySet().removeIf(each -> hasLapsed(each.getKey().user(), each.getValue(), notices));
    List<Principal> principals = new ArrayList<>();
    holders.forEach((user, holder) ->
        principals.add(
            KeyObject.wrap(volume, user, holder.access(), holder.key(), versions, keys::get)));
    principals.stream().filter(Principal::mayWrite).map(Principal::publicKey).forEach(writers::add);
    List<SharedFile> files = new ArrayList<>();
    for (Map.Entry<Share, PgpCertificate> share : shares.entrySet()) {
      files.add(wrap(share.getKey(), share.getValue(), epochs.of(share.getKey().key())));
    }
    KeyObject object =
        new KeyObject(
            KeyObject.FORMAT,
            volume,
            revision,
            scheme,
            blockBytes,
            versions,
            principals,
            files,
            List.copyOf(writers),
            "",
            ownKey.armoured());
    if (object.newest().forgeable() && object.hasReaders()) {
      throw new DirectException(
          "Handing keys to a reader needs merkle-xts: under any other scheme, a key holder can forge.");
    }
    return object;
  }

  private SharedFile wrap(Share share, PgpCertificate reader, Optional<Epoch> epoch) {
    KeyBundle bundle = new KeyBundle();
    epoch.ifPresent(found -> {
      String id = OpenVolume.hex(found.keyVersion());
      if (versions.stream().anyMatch(version -> version.id().equals(id) && !version.forgeable())) {
        bundle.putEpoch(RemoteFile.use(found, 0), keys.get(id));
      }
    });
    return new SharedFile(
        share.key(),
        share.user(),
        reader.fingerprint(),
        reader.armoured(),
        bundle.wrapTo(reader, volume));
  }

  private static boolean hasLapsed(String user, PgpCertificate key, Consumer<String> notices) {
    try {
      key.expiresAt();
      return false;
    } catch (KeyException e) {
      notices.accept("warning: " + user + " loses their grant. " + e.sentence());
      return true;
    }
  }
}
