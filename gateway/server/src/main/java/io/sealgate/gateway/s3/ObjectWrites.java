package io.sealgate.gateway.s3;

import com.google.protobuf.ByteString;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sealgate.contract.Attributes;
import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.Precondition;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.checksum.Checksums;
import io.sealgate.gateway.s3.form.Form;
import io.sealgate.gateway.s3.payload.Digests;
import io.sealgate.gateway.s3.sse.Protection;
import io.sealgate.gateway.s3.wire.Texts;
import io.sealgate.gateway.s3.wire.UriCodec;
import io.sealgate.gateway.s3.wire.XmlWriter;
import io.sealgate.gateway.store.Draft;
import io.sealgate.gateway.store.NewObject;
import io.sealgate.gateway.store.ObjectStore;
import java.io.IOException;

/** PutObject, and the same from a form. */
final class ObjectWrites {
  private final ObjectStore objects;

  ObjectWrites(ObjectStore objects) {
    this.objects = objects;
  }

  Reply put(Call call) throws IOException {
    Attributes.Builder attributes = StoredHeaders.of(call.request());
    Protection protection = NewObjects.protection(call);
    ObjectSettings settings = NewObjects.settings(call);
    Precondition precondition = WriteConditions.checkedEarly(call);
    NewObjects.checkRoom(call, call.payload().lengthBytes());
    ByteString nonce = protection.newNonce();
    try (Draft draft =
        objects.draftObject(call.volume(), call.key(), call.payload().lengthBytes())) {
      Digests digests = call.payload().transferTo(protection.encrypting(draft::write, nonce), null);
      String etag = protection.etag(digests.etag());
      protection.describe(attributes, nonce).setChecksum(protection.mask(digests.checksum()));
      CommitOutcome outcome =
          draft.commitObject(
              new NewObject(call.key(), etag, attributes.build(), settings, precondition));
      Reply reply = Checksums.addValueAndType(stored(etag, protection), digests.checksum());
      return NewObjects.describe(reply, call, settings, digests.lengthBytes(), outcome);
    }
  }

  Reply post(Call call) throws IOException {
    HttpHeaders stored = put(call).headers();
    Reply reply = answerTo(call, stored.get("ETag"));
    reply.headers().add(stored);
    return reply;
  }

  /** The reply to an object or a part. */
  static Reply stored(String etag, Protection protection) {
    return protection.announce(Reply.empty(HttpResponseStatus.OK)).with("ETag", Texts.quoted(etag));
  }

  private static Reply answerTo(Call form, String quotedEtag) {
    String bucket = form.request().bucket();
    String redirect = form.query().text(Form.REDIRECT);
    // As in S3, an address that cannot be used is ignored.
    if (redirect.matches("(?i)https?://[!-~]+")) {
      int end = redirect.contains("#") ? redirect.indexOf('#') : redirect.length();
      String page = redirect.substring(0, end);
      String query =
          "bucket=%s&key=%s&etag=%s"
              .formatted(
                  bucket, UriCodec.encodeQuery(form.key()), UriCodec.encodeQuery(quotedEtag));
      return Reply.empty(HttpResponseStatus.SEE_OTHER)
          .with(
              "Location",
              page + (page.contains("?") ? '&' : '?') + query + redirect.substring(end));
    }
    String location = form.location();
    Reply reply =
        switch (form.query().text(Form.STATUS)) {
          case "200" -> Reply.empty(HttpResponseStatus.OK);
          case "201" ->
              XmlWriter.plainDocument("PostResponse")
                  .add("Location", location)
                  .add("Bucket", bucket)
                  .add("Key", form.key())
                  .add("ETag", quotedEtag)
                  .reply(HttpResponseStatus.CREATED);
          default -> Reply.empty(HttpResponseStatus.NO_CONTENT);
        };
    return reply.with("Location", location);
  }
}
