package io.sealgate.gateway.store;

import static io.sealgate.gateway.store.WriterSession.changeTo;

import io.sealgate.contract.AbortUpload;
import io.sealgate.contract.AmendObject;
import io.sealgate.contract.Attributes;
import io.sealgate.contract.Commit;
import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.CompleteUpload;
import io.sealgate.contract.CopyObject;
import io.sealgate.contract.CreateUpload;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.Part;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.object.Sealed;
import io.sealgate.engine.plaintext.Access;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.engine.tree.Root;
import io.sealgate.gateway.live.LiveVolume;
import io.sealgate.gateway.live.LiveVolumes;
import io.sealgate.gateway.metadata.RemoteKeyring;
import io.sealgate.gateway.metadata.RemoteKeyring.KeyGoneException;
import io.sealgate.gateway.plaintext.KeptPlaintext;
import io.sealgate.gateway.plaintext.KeptUpload;
import io.sealgate.gateway.store.ObjectStore.Deletion;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;

/** Turns each change to an object into sealed content and a commit. */
final class SealedObjectStore implements ObjectStore {
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Writers writers;
  private final RemoteKeyring keyring;
  private final VerifiedReads reads;
  private final LiveVolumes volumes;

  SealedObjectStore(
      Writers writers, RemoteKeyring keyring, VerifiedReads reads, LiveVolumes volumes) {
    this.writers = writers;
    this.keyring = keyring;
    this.reads = reads;
    this.volumes = volumes;
  }

  @Override
  public Draft draft(Volume volume) throws RefusedException, UnavailableException {
    return draft(volume, KeptUpload::ofPart);
  }

  @Override
  public Draft draftObject(Volume volume, String key, long lengthBytes)
      throws RefusedException, UnavailableException {
    return draft(volume, live -> KeptUpload.ofObject(live, key, lengthBytes));
  }

  private Draft draft(Volume volume, Function<LiveVolume, KeptUpload> keeping)
      throws RefusedException, UnavailableException {
    long startNanos = System.nanoTime();
    LiveVolume live = volumes.use(volume);
    try {
      Volume settings = live.volume();
      SealingPolicy policy = policy(settings);
      WriterSession session = writers.current();
      KeptUpload kept = keeping.apply(live);
      Pieces pieces =
          new Pieces(
              session.objects(),
              keyring::policy,
              volumes::areCurrent,
              live,
              settings,
              policy,
              kept.use());
      return new SealingDraft(live, kept, pieces, session, startNanos);
    } catch (RefusedException | UnavailableException | RuntimeException e) {
      live.close();
      throw e;
    }
  }

  @Override
  public void read(
      Volume volume, ObjectEntry object, long offsetBytes, long lengthBytes, OutputStream sink)
      throws IOException {
    long startNanos = System.nanoTime();
    Access access =
        new Access(
            /* write= */ false, LiveVolume.fileOf(object.getKey()), offsetBytes, lengthBytes, 0);
    try (LiveVolume live = volumes.use(volume)) {
      KeptBlocks.Use kept = KeptPlaintext.of(live).begin(access);
      reads.read(volume, object, offsetBytes, lengthBytes, sink, live.meter(), kept);
      // Not yet acknowledged: a response holds back its last bytes until this call has returned.
      live.count(access, object.getSizeBytes(), startNanos);
    }
  }

  @Override
  public CommitOutcome copy(Volume volume, ObjectEntry source, NewObject object)
      throws IOException {
    reads.vouchFor(volume, source);
    CopyObject.Builder copy =
        CopyObject.newBuilder()
            .setSourceKey(source.getKey())
            .setSourceVersion(source.getVersion())
            .setSourceRoot(source.getRoot())
            .setEtag(object.etag())
            .setAttributes(object.attributes());
    try {
      return writers
          .current()
          .commitRoot(volume, source.getRoot(), object.changeIn(volume).setCopyObject(copy));
    } finally {
      wipeKept(volume, object.key());
    }
  }

  @Override
  public void amend(Volume volume, ObjectEntry object, AmendObject.Builder change)
      throws RefusedException, UnavailableException {
    change.setVersion(object.getVersion()).setRoot(object.getRoot());
    writers.current().commit(changeTo(volume, object.getKey()).setAmendObject(change));
  }

  @Override
  public List<CommitOutcome> delete(Volume volume, List<Deletion> deletions)
      throws UnavailableException {
    List<Commit> commits = new ArrayList<>();
    for (Deletion deletion : deletions) {
      commits.add(
          changeTo(volume, deletion.key())
              .setPrecondition(deletion.precondition())
              .setDeleteObject(deletion.what())
              .build());
    }
    List<CommitOutcome> outcomes;
    try {
      outcomes = writers.current().commits().commit(commits);
    } catch (UnavailableException inDoubt) {
      deletions.forEach(deletion -> wipeKept(volume, deletion.key()));
      throw inDoubt;
    }
    tellOfDeletions(volume, deletions, outcomes);
    return outcomes;
  }

  @Override
  public String createUpload(
      Volume volume, String key, String initiator, Attributes attributes, ObjectSettings settings)
      throws RefusedException, UnavailableException {
    String id = newUploadId();
    CreateUpload.Builder create =
        CreateUpload.newBuilder().setUploadId(id).setInitiator(initiator).setAttributes(attributes);
    writers.current().commit(changeTo(volume, key).setCreateUpload(create).setSettings(settings));
    return id;
  }

  @Override
  public CommitOutcome completeUpload(
      Volume volume, String uploadId, List<Part> parts, NewObject object)
      throws RefusedException, UnavailableException {
    CompleteUpload.Builder complete =
        CompleteUpload.newBuilder()
            .setUploadId(uploadId)
            .setEtag(object.etag())
            .setAttributes(object.attributes());
    List<Root> roots = new ArrayList<>();
    for (Part part : parts) {
      complete.addPartsBuilder().setNumber(part.getNumber()).setRoot(part.getRoot());
      roots.add(Root.decode(part.getRoot().toByteArray()));
    }
    WriterSession session = writers.current();
    Volume settings;
    Sealed list;
    try (LiveVolume live = volumes.use(volume)) {
      settings = live.volume();
      list = session.objects().join(policy(settings), roots, live.meter());
    }
    try {
      return session.commit(
          settings,
          List.of(list),
          content -> object.changeIn(volume).setCompleteUpload(complete.setContent(content)));
    } finally {
      wipeKept(volume, object.key());
    }
  }

  @Override
  public void abortUpload(Volume volume, String key, String uploadId)
      throws RefusedException, UnavailableException {
    AbortUpload.Builder abort = AbortUpload.newBuilder().setUploadId(uploadId);
    writers.current().commit(changeTo(volume, key).setAbortUpload(abort));
  }

  private void tellOfDeletions(
      Volume volume, List<Deletion> deletions, List<CommitOutcome> outcomes) {
    try (LiveVolume live = volumes.use(volume)) {
      for (int i = 0; i < deletions.size(); i++) {
        long file = LiveVolume.fileOf(deletions.get(i).key());
        if (!outcomes.get(i).hasRefusal()) {
          live.tell(companion -> companion.deleted(file));
        }
      }
    }
  }

  /** Follows a commit whatever its outcome, since one that got no answer may have been made. */
  private void wipeKept(Volume volume, String key) {
    try (LiveVolume live = volumes.use(volume)) {
      KeptPlaintext.of(live).supersede(LiveVolume.fileOf(key), KeptBlocks.Use.NONE);
    }
  }

  private SealingPolicy policy(Volume volume) throws RefusedException, UnavailableException {
    try {
      return keyring.policy(volume);
    } catch (KeyGoneException e) {
      throw new RefusedException(Refusal.NO_SUCH_VOLUME);
    }
  }

  /** The time comes first, because S3 lists a key's uploads oldest first and pages by id. */
  private static String newUploadId() {
    ByteBuffer id = ByteBuffer.allocate(24);
    RANDOM.nextBytes(id.array());
    id.putLong(ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));
    return HexFormat.of().formatHex(id.array());
  }
}
