package io.sealgate.gateway.store;

import static io.sealgate.gateway.store.WriterSession.changeTo;

import io.sealgate.contract.Attributes;
import io.sealgate.contract.Checksum;
import io.sealgate.contract.Commit;
import io.sealgate.contract.Content;
import io.sealgate.contract.Precondition;
import io.sealgate.contract.PutObject;
import io.sealgate.contract.PutPart;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.object.PartWriter;
import io.sealgate.engine.object.Sealed;
import java.time.Instant;
import java.util.function.Function;

/** A part being sealed, and the writer that alone may commit it. */
final class SealingDraft implements Draft {
  private final Volume volume;
  private final PartWriter part;
  private final WriterSession session;
  private final TrafficCounter traffic;

  SealingDraft(Volume volume, PartWriter part, WriterSession session, TrafficCounter traffic) {
    this.volume = volume;
    this.part = part;
    this.session = session;
    this.traffic = traffic;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws UnavailableException {
    part.write(bytes, offset, length);
  }

  @Override
  public Instant commitObject(
      String key, String etag, Attributes attributes, Precondition precondition)
      throws RefusedException, UnavailableException {
    PutObject.Builder put = PutObject.newBuilder().setEtag(etag).setAttributes(attributes);
    return commit(content ->
        changeTo(volume, key).setPrecondition(precondition).setPutObject(put.setContent(content)));
  }

  @Override
  public Instant commitPart(String key, String uploadId, int number, String etag, Checksum checksum)
      throws RefusedException, UnavailableException {
    PutPart.Builder put =
        PutPart.newBuilder()
            .setUploadId(uploadId)
            .setNumber(number)
            .setEtag(etag)
            .setChecksum(checksum);
    return commit(content -> changeTo(volume, key).setPutPart(put.setContent(content)));
  }

  private Instant commit(Function<Content, Commit.Builder> change)
      throws RefusedException, UnavailableException {
    Sealed sealed = part.finish();
    Instant modified = session.commit(sealed, change);
    traffic.countWrite(volume, sealed.root().lengthBytes());
    return modified;
  }

  @Override
  public void close() {
    part.close();
  }
}
