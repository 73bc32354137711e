package io.sealgate.gateway.store;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Commit;
import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.Content;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobLedger;
import io.sealgate.engine.blob.BlobStore;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.object.HeldBlobs;
import io.sealgate.engine.object.ObjectWriter;
import io.sealgate.engine.object.Sealed;
import io.sealgate.gateway.metadata.CommitStream;
import io.sealgate.gateway.metadata.MetadataClient;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/** All that belongs to one writer id: content sealed here can be committed only here. */
record WriterSession(ObjectWriter objects, CommitStream commits) implements AutoCloseable {
  static WriterSession start(
      BlobLedger ledger, MetadataClient client, BlobStore backend, PageIndex index) {
    return new WriterSession(
        new ObjectWriter(backend, index, ledger), new CommitStream(client, ledger));
  }

  /** Returns the time of modification. */
  Instant commit(Commit.Builder commit) throws RefusedException, UnavailableException {
    CommitOutcome outcome = commits.commit(List.of(commit.build())).getFirst();
    if (outcome.hasRefusal()) {
      throw new RefusedException(outcome.getRefusal());
    }
    return Instant.ofEpochSecond(outcome.getModifiedEpochSeconds());
  }

  // Invariant: a root refers only to durable blobs, which is why this takes a Sealed. A crash
  // before
  // the commit leaves blobs that nothing refers to; the opposite order would leave a root to
  // nothing.
  Instant commit(Sealed sealed, Function<Content, Commit.Builder> change)
      throws RefusedException, UnavailableException {
    try (HeldBlobs blobs = sealed.blobs()) {
      Content.Builder content =
          Content.newBuilder()
              .setRoot(ByteString.copyFrom(sealed.root().encode()))
              .setSizeBytes(sealed.root().lengthBytes())
              .setIntegrityBytes(sealed.integrityBytes())
              .setAssessedBytes(sealed.randomness().assessedBytes())
              .setRandomBytes(sealed.randomness().randomBytes());
      blobs.ids().forEach(id -> content.addBlobs(ByteString.copyFrom(id.toBytes())));
      Instant modified = commit(change.apply(content.build()));
      blobs.markCommitted();
      return modified;
    }
  }

  static Commit.Builder changeTo(Volume volume, String key) {
    return Commit.newBuilder().setVolumeId(volume.getId()).setKey(key);
  }

  @Override
  public void close() {
    objects.close();
    commits.close();
  }
}
