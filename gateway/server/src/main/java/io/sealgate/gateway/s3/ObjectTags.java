package io.sealgate.gateway.s3;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.sealgate.buckets.TagRules;
import io.sealgate.contract.AmendObject;
import io.sealgate.contract.TagSet;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.documents.TagDocuments;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.store.ObjectStore;
import java.io.IOException;

/** The tags of objects. */
final class ObjectTags {
  private final ObjectStore objects;

  ObjectTags(ObjectStore objects) {
    this.objects = objects;
  }

  static Reply get(Call call) throws S3Exception {
    return call.resource().naming(TagDocuments.write(call.object().getSettings().getTags()));
  }

  Reply put(Call call) throws IOException {
    TagSet tags = TagDocuments.read(call.payload().document());
    TagRules.checkForObject(tags.getTagsList());
    return set(call, tags, HttpResponseStatus.OK);
  }

  Reply delete(Call call) throws IOException {
    return set(call, TagSet.getDefaultInstance(), HttpResponseStatus.NO_CONTENT);
  }

  private Reply set(Call call, TagSet tags, HttpResponseStatus status) throws IOException {
    objects.amend(call.volume(), call.object(), AmendObject.newBuilder().setTags(tags));
    return call.resource().naming(Reply.empty(status));
  }
}
