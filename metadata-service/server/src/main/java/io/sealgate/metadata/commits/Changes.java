package io.sealgate.metadata.commits;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Commit;
import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.CompleteUpload;
import io.sealgate.contract.Content;
import io.sealgate.contract.CopyObject;
import io.sealgate.contract.EpochUse;
import io.sealgate.contract.Precondition;
import io.sealgate.contract.PutObject;
import io.sealgate.contract.PutPart;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.ResealObject;
import io.sealgate.contract.WriterAuthentication;
import io.sealgate.metadata.commits.ObjectRows.StoredObject;
import io.sealgate.metadata.commits.UploadRows.OpenUpload;
import io.sealgate.metadata.garbage.BlobId;
import io.sealgate.metadata.garbage.ReferenceChanges;
import io.sealgate.sharing.RootClaim;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** The rules of each kind of commit. Each makes all its checks before it changes anything. */
final class Changes {
  /** Ends one commit, not its batch. */
  private static final class Refused extends Exception {
    private static final long serialVersionUID = 1L;

    private final Refusal refusal;

    Refused(Refusal refusal) {
      super(refusal.name(), null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
      this.refusal = refusal;
    }
  }

  private final ObjectRows objects;
  private final ReferenceChanges references;
  private final UploadRows uploads;
  private final Predicate<BlobId> committable;

  private final BiPredicate<Long, ByteString> keyIsOpen;
  private final Author author;
  private final long writer;

  Changes(
      ObjectRows objects,
      ReferenceChanges references,
      UploadRows uploads,
      Predicate<BlobId> committable,
      BiPredicate<Long, ByteString> keyIsOpen,
      Author author,
      long writer) {
    this.keyIsOpen = keyIsOpen;
    this.author = author;
    this.writer = writer;
    this.objects = objects;
    this.references = references;
    this.uploads = uploads;
    this.committable = committable;
  }

  CommitOutcome apply(Commit commit) {
    try {
      require(CommitShape.isValid(commit), Refusal.INVALID_COMMIT);
      require(objects.hasVolume(commit.getVolumeId()), Refusal.NO_SUCH_VOLUME);
      dispatch(commit, ObjectAddress.of(commit));
      return CommitOutcome.newBuilder().setModifiedEpochSeconds(objects.nowEpochSeconds()).build();
    } catch (Refused e) {
      return CommitOutcome.newBuilder().setRefusal(e.refusal).build();
    }
  }

  private void dispatch(Commit commit, ObjectAddress address) throws Refused {
    switch (commit.getChangeCase()) {
      case PUT_OBJECT -> {
        PutObject put = commit.getPutObject();
        StoredContent content = accept(address, put.getContent());
        checkPrecondition(commit);
        objects.put(
            address,
            new StoredObject(
                content, ByteString.EMPTY, put.getEtag(), attestation(commit, content)),
            put.getAttributes());
      }
      case COPY_OBJECT -> copy(commit, address);
      case DELETE_OBJECT -> {
        checkPrecondition(commit);
        objects.delete(address);
      }
      case CREATE_UPLOAD -> {
        require(uploads.hasRoom(address.volumeId()), Refusal.TOO_MANY_UPLOADS);
        require(uploads.create(address, commit.getCreateUpload()), Refusal.INVALID_COMMIT);
      }
      case PUT_PART -> {
        PutPart put = commit.getPutPart();
        uploads.putPart(
            upload(address, put.getUploadIdBytes()), put, accept(address, put.getContent()));
      }
      case COMPLETE_UPLOAD -> complete(commit, address);
      case ABORT_UPLOAD -> uploads.end(upload(address, commit.getAbortUpload().getUploadIdBytes()));
      case RESEAL_OBJECT -> reseal(commit, address);
      case CHANGE_NOT_SET -> throw new Refused(Refusal.INVALID_COMMIT);
    }
  }

  private void copy(Commit commit, ObjectAddress address) throws Refused {
    CopyObject copy = commit.getCopyObject();
    StoredObject source = unchanged(ObjectAddress.sourceOf(commit), copy.getSourceRoot());
    checkPrecondition(commit);
    objects.put(
        address,
        new StoredObject(
            source.content(),
            source.lineage(),
            copy.getEtag(),
            attestation(commit, source.content())),
        copy.getAttributes());
  }

  private void reseal(Commit commit, ObjectAddress address) throws Refused {
    ResealObject reseal = commit.getResealObject();
    StoredContent old = unchanged(address, reseal.getOldRoot()).content();
    StoredContent content =
        reseal.hasTwin()
            ? unchanged(ObjectAddress.twinOf(commit), reseal.getTwin().getRoot()).content()
            : accept(address, reseal.getContent());
    require(content.sizeBytes() == old.sizeBytes(), Refusal.INVALID_COMMIT);
    require(!objects.isStale(address.volumeId(), content), Refusal.PRECONDITION_FAILED);
    objects.reseal(address, content, reseal.getLineage(), attestation(commit, content));
  }

  private StoredObject unchanged(ObjectAddress address, ByteString root) throws Refused {
    return objects
        .find(address)
        .filter(object -> object.content().root().equals(root))
        .orElseThrow(() -> new Refused(Refusal.SOURCE_CHANGED));
  }

  private void complete(Commit commit, ObjectAddress address) throws Refused {
    CompleteUpload complete = commit.getCompleteUpload();
    OpenUpload upload = upload(address, complete.getUploadIdBytes());
    StoredContent partList = accept(address, complete.getContent());
    checkPrecondition(commit);
    Map<Integer, StoredContent> uploaded = uploads.parts(upload);
    List<StoredContent> chosen = new ArrayList<>();
    for (CompleteUpload.ChosenPart choice : complete.getPartsList()) {
      StoredContent part = uploaded.get(choice.getNumber());
      if (part == null || !part.root().equals(choice.getRoot())) {
        throw new Refused(Refusal.SOURCE_CHANGED);
      }
      chosen.add(part);
    }
    StoredObject object =
        new StoredObject(
            partList.including(chosen),
            ByteString.EMPTY,
            complete.getEtag(),
            attestation(commit, partList));
    uploads.end(upload);
    objects.put(address, object, complete.getAttributes());
  }

  private OpenUpload upload(ObjectAddress address, ByteString id) throws Refused {
    return uploads.find(address, id).orElseThrow(() -> new Refused(Refusal.NO_SUCH_UPLOAD));
  }

  private StoredContent accept(ObjectAddress address, Content offered) throws Refused {
    StoredContent content = StoredContent.of(offered);
    require(content.blobs().stream().allMatch(committable), Refusal.BLOB_NOT_COMMITTABLE);
    ByteString newest = objects.rules(address.volumeId()).keyVersion();
    require(
        offered.getKeyVersion().isEmpty() || offered.getKeyVersion().equals(newest),
        Refusal.KEY_REPLACED);
    require(
        offered.getEpochsList().stream()
            .map(EpochUse::getKeyVersion)
            .distinct()
            .allMatch(
                version -> version.equals(newest) || keyIsOpen.test(address.volumeId(), version)),
        Refusal.KEY_REPLACED);
    offered.getSharedBlobsList().forEach(references::describe);
    return content;
  }

  /** What to store beside the root. */
  private ByteString attestation(Commit commit, StoredContent content) throws Refused {
    WriterAuthentication rule = objects.rules(commit.getVolumeId()).authentication();
    if (rule == WriterAuthentication.HMAC) {
      return ByteString.EMPTY;
    }
    RootClaim claim = new RootClaim(commit.getVolumeId(), commit.getKey(), content.root());
    require(author.vouchesFor(claim, commit.getAttestation(), rule, writer), Refusal.NOT_SIGNED);
    return commit.getAttestation().toByteString();
  }

  private void checkPrecondition(Commit commit) throws Refused {
    Precondition precondition = commit.getPrecondition();
    Optional<StoredObject> object = objects.find(ObjectAddress.of(commit));
    if (precondition.getAbsent()) {
      require(object.isEmpty(), Refusal.PRECONDITION_FAILED);
    } else if (precondition.hasEtag()) {
      String etag = object.orElseThrow(() -> new Refused(Refusal.NO_SUCH_KEY)).etag();
      require(
          precondition.getEtag().equals("*") || precondition.getEtag().equals(etag),
          Refusal.PRECONDITION_FAILED);
    }
  }

  private static void require(boolean condition, Refusal otherwise) throws Refused {
    if (!condition) {
      throw new Refused(otherwise);
    }
  }
}
