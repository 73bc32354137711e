package io.sealgate.gateway.store;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Commit;
import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.Content;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobAccess;
import io.sealgate.engine.blob.BlobLedger;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.object.ObjectWriter;
import io.sealgate.engine.object.Sealed;
import io.sealgate.engine.seal.VolumeKey;
import io.sealgate.engine.tree.Root;
import io.sealgate.gateway.metadata.BlobIds;
import io.sealgate.gateway.metadata.CommitStream;
import io.sealgate.gateway.metadata.MetadataClient;
import io.sealgate.gateway.metadata.RootSigner;
import java.util.List;
import java.util.function.Function;

/** All that belongs to one writer id: content sealed here can be committed only here. */
record WriterSession(ObjectWriter objects, CommitStream commits, RootSigner signer)
    implements AutoCloseable {
  static WriterSession start(
      BlobLedger ledger,
      MetadataClient client,
      BlobAccess backend,
      PageIndex index,
      RootSigner signer,
      CommitStream.Listener listener) {
    return new WriterSession(
        new ObjectWriter(backend, index, ledger),
        new CommitStream(client, ledger, listener),
        signer);
  }

  CommitOutcome commit(Commit.Builder commit) throws RefusedException, UnavailableException {
    CommitOutcome outcome = commits.commit(List.of(commit.build())).getFirst();
    if (outcome.hasRefusal()) {
      throw new RefusedException(outcome.getRefusal());
    }
    return outcome;
  }

  /** For a change that gives its key this root. */
  CommitOutcome commitRoot(Volume volume, ByteString root, Commit.Builder commit)
      throws RefusedException, UnavailableException {
    signer.sign(volume, commit.getKey(), root, commits.writer()).ifPresent(commit::setAttestation);
    return commit(commit);
  }

  /**
   * Commits the root of the last piece, with the blobs of all, and releases those.
   *
   * <p>Invariant: a root refers only to durable blobs, which is why this takes what is Sealed. A
   * crash before the commit leaves blobs that nothing refers to; the opposite order would leave a
   * root to nothing.
   *
   * @param sealedAs the very settings that the pieces' policy was made from
   */
  CommitOutcome commit(
      Volume sealedAs, List<Sealed> pieces, Function<Content, Commit.Builder> change)
      throws RefusedException, UnavailableException {
    try {
      Content content =
          contentOf(pieces)
              .setSealing(sealedAs.getSealing())
              .setKeyVersion(sealedAs.getKeyVersion())
              .build();
      Commit.Builder commit = change.apply(content);
      CommitOutcome outcome =
          commit.hasPutPart() ? commit(commit) : commitRoot(sealedAs, content.getRoot(), commit);
      pieces.forEach(piece -> piece.blobs().markCommitted());
      return outcome;
    } finally {
      pieces.forEach(piece -> piece.blobs().close());
    }
  }

  private static Content.Builder contentOf(List<Sealed> pieces) {
    Root root = pieces.getLast().root();
    Content.Builder content =
        Content.newBuilder()
            .setRoot(ByteString.copyFrom(root.encode()))
            .setSizeBytes(root.lengthBytes());
    for (Sealed piece : pieces) {
      content
          .setIntegrityBytes(content.getIntegrityBytes() + piece.integrityBytes())
          .setAssessedBytes(content.getAssessedBytes() + piece.randomness().assessedBytes())
          .setRandomBytes(content.getRandomBytes() + piece.randomness().randomBytes());
      piece
          .epoch()
          .ifPresent(epoch ->
              content
                  .addEpochsBuilder()
                  .setKeyVersion(ByteString.copyFrom(VolumeKey.bytesOf(epoch.keyVersion())))
                  .setSalt(ByteString.copyFrom(epoch.salt()))
                  .setSizeBytes(piece.blockBytes()));
      piece.blobs().ids().forEach(id -> content.addBlobs(BlobIds.encode(id)));
      piece
          .blobs()
          .shared()
          .ifPresent(blob ->
              content
                  .addSharedBlobsBuilder()
                  .setId(BlobIds.encode(blob.id()))
                  .setLengthBytes(blob.lengthBytes())
                  .setParts(blob.parts()));
    }
    return content;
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
