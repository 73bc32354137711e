package io.sealgate.direct;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.engine.seal.Epoch;
import io.sealgate.sharing.KeyObject;
import io.sealgate.sharing.pgp.PgpCertificate;
import io.sealgate.sharing.pgp.PgpIdentity;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Changes who holds an end-to-end volume's keys. Each call signs a new key object, as its owner.
 */
public final class EndToEndVolume {
  private interface Change {
    void apply(KeyObjectDraft draft, String owner) throws IOException;
  }

  private final Service service;
  private final String name;
  private final PgpIdentity identity;
  private final Pins pins;

  EndToEndVolume(Service service, String name, PgpIdentity identity, Pins pins) {
    this.service = service;
    this.name = name;
    this.identity = identity;
    this.pins = pins;
  }

  /** For a volume that the caller has just created, with that writer authentication. */
  public void makeFirstKey(String writerAuthentication) throws IOException {
    KeyObject.Subject subject = subjectIn(keyObject());
    if (!subject.writerAuthentication().equals(writerAuthentication)) {
      throw new DirectException(
          "The service made %s with another writer authentication than %s."
              .formatted(name, writerAuthentication));
    }
    pins.forgetPredecessor(subject);
    publishFirst(subject);
  }

  /**
   * Takes in the escrow key and shared files' new content, or finishes a creation that was cut
   * short.
   */
  public void refresh() throws IOException {
    JsonNode stored = keyObject();
    if (stored.has("keyObject")) {
      change(stored, (draft, owner) -> {});
    } else if (pins.find(name).isEmpty()) {
      publishFirst(subjectIn(stored));
    } else {
      throw new DirectException(
          "The service has no key object for %1$s, though it had one. If the volume was made anew, run direct forget %1$s."
              .formatted(name));
    }
  }

  /** The user's fingerprint must have been vouched for, unless they hold keys already. */
  public void grant(String user, boolean write) throws IOException {
    change((draft, owner) ->
        draft.grant(
            user, write ? KeyObject.WRITE : KeyObject.READ, trustedKey(draft, user, owner)));
  }

  public void grantFile(String user, String key) throws IOException {
    RemoteFile.require(service, name, key);
    change((draft, owner) -> draft.share(key, user, trustedKey(draft, user, owner)));
  }

  /** Old data stays under the old key until {@link DirectClient#rewrite}. */
  public void revoke(String user, Optional<String> file, boolean newKey) throws IOException {
    change((draft, owner) -> {
      if (user.equals(owner)) {
        throw new DirectException(
            "The owner cannot be removed: an end-to-end volume needs a principal.");
      }
      if (!draft.revoke(user, file)) {
        throw new DirectException(
            "The user %s has no such grant on the volume %s.".formatted(user, name));
      }
      if (newKey) {
        draft.rotate();
      }
    });
  }

  public void rotate() throws IOException {
    change((draft, owner) -> draft.rotate());
  }

  /** For new data, under a new key. */
  public void sealWith(Optional<String> scheme, OptionalInt blockBytes) throws IOException {
    change((draft, owner) -> draft.sealWith(scheme, blockBytes));
  }

  /** Refused while the service knows of anything under that version. */
  public void destroy(String version) throws IOException {
    change((draft, owner) -> {
      try {
        service.send(
            "DELETE",
            Service.volumePath(name) + "/keys/" + Service.escape(version),
            new byte[0],
            "Accept",
            "application/json");
      } catch (Service.Refusal e) {
        // An earlier attempt may have got this far.
        if (e.status != 404) {
          throw e;
        }
      }
      draft.destroy(version);
    });
  }

  private PgpCertificate trustedKey(KeyObjectDraft draft, String user, String owner)
      throws IOException {
    if (user.equals(owner)) {
      throw new DirectException(
          "The user %s owns the volume %s, and needs no grant.".formatted(user, name));
    }
    PgpCertificate key = service.publicKeyOf(user);
    if (!draft.knows(user, key) && !pins.vouched().recipients().contains(key.fingerprint())) {
      throw new DirectException(
          "The service gives %s as the key of %s. Check that with them, and give it with --trust."
              .formatted(key.fingerprint(), user));
    }
    return key;
  }

  private void change(Change change) throws IOException {
    change(keyObject(), change);
  }

  private void change(JsonNode stored, Change change) throws IOException {
    if (!stored.has("keyObject")) {
      throw new DirectException(
          "The volume %1$s has no key yet: its owner must run direct refresh %1$s."
              .formatted(name));
    }
    String owner = service.ownName();
    OpenVolume old = openOwn(stored.path("keyObject").asString());
    KeyObjectDraft draft = new KeyObjectDraft(old.object(), old.keys());
    change.apply(draft, owner);
    draft.dropUnless(owner, service::hasRegistered, pins::notice);
    publish(draft, owner, old.object().revision(), key -> epochOf(old, key));
  }

  private void publish(
      KeyObjectDraft draft, String owner, long replaces, KeyObjectDraft.Epochs epochs)
      throws IOException {
    addEscrow(draft);
    KeyObject object =
        draft.finish(
            pins.takeRevision(draft.volume(), replaces),
            owner,
            identity.certificate(),
            epochs,
            pins::notice);
    String signed = object.signedBy(identity);
    service.send(
        "PUT",
        Service.volumePath(name) + "/key-object?replaces=" + replaces,
        signed.getBytes(UTF_8),
        "Content-Type",
        "application/pgp-signature");
    pins.accept(object, signed, identity.certificate().fingerprint());
  }

  private JsonNode keyObject() throws IOException {
    return service.get(Service.volumePath(name) + "/key-object");
  }

  /** A signer who was merely met first will not do: signing anew would vouch for their keys. */
  private OpenVolume openOwn(String signed) throws IOException {
    OpenVolume volume = OpenVolume.of(signed, name, identity, pins);
    if (!volume.object().volume().endToEnd()) {
      throw notEndToEnd();
    }
    String signer = volume.object().signerFingerprint();
    if (!signer.equals(identity.certificate().fingerprint())
        && !pins.vouched().signers().contains(signer)) {
      throw new DirectException(
          "The key object of %s is signed by %s. Only the volume's owner can change it; if that is you now, give that fingerprint with --trust-signer."
              .formatted(name, signer));
    }
    return volume;
  }

  private KeyObject.Subject subjectIn(JsonNode stored) throws DirectException {
    KeyObject.Subject subject =
        JsonMapper.shared().treeToValue(stored.path("volume"), KeyObject.Subject.class);
    if (!subject.endToEnd() || !subject.name().equals(name)) {
      throw notEndToEnd();
    }
    return subject;
  }

  private void publishFirst(KeyObject.Subject subject) throws IOException {
    JsonNode settings = service.get(Service.volumePath(name));
    publish(
        new KeyObjectDraft(
            subject, settings.path("scheme").asString(), settings.path("blockSizeBytes").asInt()),
        service.ownName(),
        0,
        key -> Optional.empty());
  }

  /** Whoever holds the shares can read the volume, so an administrator's word is not enough. */
  private void addEscrow(KeyObjectDraft draft) throws IOException {
    Optional<PgpCertificate> escrow =
        service
            .find("/escrow")
            .map(found ->
                PgpCertificate.offered(found.path("publicKey").asString().getBytes(UTF_8)));
    if (escrow.isEmpty() || draft.hasEscrow(escrow.get())) {
      return;
    }
    if (pins.vouched().recipients().contains(escrow.get().fingerprint())) {
      draft.setEscrow(escrow.get());
    } else {
      pins.notice(
          "warning: the escrow key cannot recover %1$s. To let it, run: direct refresh %1$s --trust %2$s"
              .formatted(name, escrow.get().fingerprint()));
    }
  }

  private Optional<Epoch> epochOf(OpenVolume volume, String key) throws IOException {
    return RemoteFile.find(service, name, key)
        .filter(file -> volume.accepts(key, file.entry().getRoot(), file.entry().getAttestation()))
        .flatMap(RemoteFile::topEpoch);
  }

  private DirectException notEndToEnd() {
    return new DirectException(
        "The volume " + name + " is not end-to-end: the service keeps its key object.");
  }
}
