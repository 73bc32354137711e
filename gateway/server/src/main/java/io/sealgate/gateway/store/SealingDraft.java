package io.sealgate.gateway.store;

import static io.sealgate.gateway.store.WriterSession.changeTo;

import io.sealgate.contract.Commit;
import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.Content;
import io.sealgate.contract.Part;
import io.sealgate.contract.PutObject;
import io.sealgate.contract.PutPart;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.object.Sealed;
import io.sealgate.engine.plaintext.Access;
import io.sealgate.gateway.live.LiveVolume;
import io.sealgate.gateway.plaintext.KeptUpload;
import java.util.List;
import java.util.function.Function;

/** A part being sealed, and the writer that alone may commit it. */
final class SealingDraft implements Draft {
  private final LiveVolume live;
  private final Volume volume;
  private final KeptUpload kept;
  private final Pieces pieces;
  private final WriterSession session;
  private final long startNanos;
  private long writtenBytes;
  private boolean closed;

  /** Takes over {@code live}, {@code kept} and {@code pieces}. */
  SealingDraft(
      LiveVolume live, KeptUpload kept, Pieces pieces, WriterSession session, long startNanos) {
    this.live = live;
    this.volume = live.volume();
    this.kept = kept;
    this.pieces = pieces;
    this.session = session;
    this.startNanos = startNanos;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws UnavailableException {
    pieces.write(bytes, offset, length);
    live.meter().sample(writtenBytes, bytes, offset, length);
    writtenBytes += length;
  }

  @Override
  public CommitOutcome commitObject(NewObject object)
      throws RefusedException, UnavailableException {
    PutObject.Builder put =
        PutObject.newBuilder().setEtag(object.etag()).setAttributes(object.attributes());
    try {
      CommitOutcome outcome =
          commit(
              LiveVolume.fileOf(object.key()),
              content -> object.changeIn(volume).setPutObject(put.setContent(content)));
      kept.committedAs(object.key());
      return outcome;
    } catch (UnavailableException inDoubt) {
      kept.perhapsCommittedAs(object.key());
      throw inDoubt;
    }
  }

  @Override
  public CommitOutcome commitPart(String key, String uploadId, Part part)
      throws RefusedException, UnavailableException {
    PutPart.Builder put =
        PutPart.newBuilder()
            .setUploadId(uploadId)
            .setNumber(part.getNumber())
            .setEtag(part.getEtag())
            .setChecksum(part.getChecksum())
            .setNonce(part.getNonce());
    // Where a part will lie in its object is not known yet, so it counts as a file of its own.
    return commit(
        LiveVolume.fileOf(uploadId) + part.getNumber(),
        content -> changeTo(volume, key).setPutPart(put.setContent(content)));
  }

  private CommitOutcome commit(long file, Function<Content, Commit.Builder> change)
      throws RefusedException, UnavailableException {
    List<Sealed> sealed = pieces.finish();
    CommitOutcome outcome = session.commit(pieces.sealedAs(), sealed, change);
    live.count(new Access(/* write= */ true, file, 0, writtenBytes, 0), writtenBytes, startNanos);
    return outcome;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      kept.close();
      live.close();
      pieces.close();
    }
  }
}
