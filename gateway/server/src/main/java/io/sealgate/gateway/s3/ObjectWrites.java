package io.sealgate.gateway.s3;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.sealgate.contract.Attributes;
import io.sealgate.contract.Precondition;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.checksum.Checksums;
import io.sealgate.gateway.s3.payload.Digests;
import io.sealgate.gateway.s3.wire.Texts;
import io.sealgate.gateway.store.Draft;
import io.sealgate.gateway.store.ObjectStore;
import java.io.IOException;

/** PutObject. */
final class ObjectWrites {
  private final ObjectStore objects;

  ObjectWrites(ObjectStore objects) {
    this.objects = objects;
  }

  Reply put(Call call) throws IOException {
    Attributes.Builder attributes = StoredHeaders.of(call.request());
    Precondition precondition = WriteConditions.checkedEarly(call);
    try (Draft draft =
        objects.draftObject(call.volume(), call.key(), call.payload().lengthBytes())) {
      Digests digests = call.payload().transferTo(draft::write, null);
      draft.commitObject(
          call.key(),
          digests.etag(),
          attributes.setChecksum(digests.checksum()).build(),
          precondition);
      return Checksums.addValueAndType(stored(digests), digests.checksum());
    }
  }

  /** The reply to an object or a part. */
  static Reply stored(Digests digests) {
    return StoredHeaders.encrypted(Reply.empty(HttpResponseStatus.OK))
        .with("ETag", Texts.quoted(digests.etag()));
  }
}
