package io.sealgate.gateway.s3;

import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sealgate.buckets.policy.Action;
import io.sealgate.contract.Attributes;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.Volume;
import io.sealgate.gateway.http.HttpDates;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.checksum.Checksums;
import io.sealgate.gateway.s3.documents.LockDocuments;
import io.sealgate.gateway.s3.sse.Protection;
import io.sealgate.gateway.s3.wire.ByteRange;
import io.sealgate.gateway.s3.wire.Names;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.s3.wire.Texts;
import io.sealgate.gateway.store.ObjectStore;
import io.sealgate.gateway.store.RefusedException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** GetObject and HeadObject. */
final class ObjectReads {
  private final ObjectStore objects;

  ObjectReads(ObjectStore objects) {
    this.objects = objects;
  }

  /** The content is read as the reply is sent, and never for HEAD. */
  Reply get(Call call) throws IOException {
    Volume volume = call.volume();
    ObjectEntry object = call.object();
    Attributes attributes = object.getAttributes();
    checkRequest(call);
    Protection protection = Protection.of(attributes, call.customerKey()).unlocked();
    ReadConditions conditions = ReadConditions.ofRead(call.request());
    if (conditions.fail(object)) {
      throw new RefusedException(Refusal.PRECONDITION_FAILED);
    }
    if (conditions.notModified(object)) {
      return call.resource().naming(notModified(object));
    }
    ByteRange asked = askedRange(call, object);
    // Content-Range cannot describe an empty part.
    boolean partial = asked != null && asked.lengthBytes() > 0;
    ByteRange range = asked != null ? asked : new ByteRange(0, object.getSizeBytes());
    Reply reply =
        new Reply(
            partial ? HttpResponseStatus.PARTIAL_CONTENT : HttpResponseStatus.OK,
            new DefaultHttpHeaders(),
            range.lengthBytes(),
            sink ->
                objects.read(
                    volume,
                    object,
                    range.offsetBytes(),
                    range.lengthBytes(),
                    protection.decrypting(
                        sink, attributes.getPartBytesList(), range.offsetBytes())));
    if (partial) {
      reply.with(HttpHeaderNames.CONTENT_RANGE, range.contentRange(object.getSizeBytes()));
    }
    if (call.query().has("partNumber") && attributes.getPartBytesCount() > 0) {
      reply.with("x-amz-mp-parts-count", Integer.toString(attributes.getPartBytesCount()));
    }
    if (wantsPartChecksum(call.request())
        && object.getPartList().getPartsCount() > 0
        && !attributes.getChecksum().getValue().isEmpty()) {
      int index = Names.partNumber(call.query().text("partNumber")) - 1;
      Checksums.addValue(
              reply, protection.maskPart(object.getPartList().getParts(index).getChecksum(), index))
          .with("x-amz-checksum-type", Checksums.type(attributes.getChecksum()));
    } else if (range.lengthBytes() == object.getSizeBytes() && wantsChecksum(call.request())) {
      Checksums.addValueAndType(reply, protection.mask(attributes.getChecksum()));
    }
    addSettings(reply, call, object);
    StoredHeaders.addTo(reply, attributes, call.query());
    return protection
        .announce(withValidators(call.resource().naming(reply), object))
        .with(HttpHeaderNames.ACCEPT_RANGES, HttpHeaderValues.BYTES);
  }

  static boolean wantsPartChecksum(S3Request request) {
    return request.query().has("partNumber") && wantsChecksum(request);
  }

  private static boolean wantsChecksum(S3Request request) {
    return "ENABLED".equalsIgnoreCase(request.header("x-amz-checksum-mode"));
  }

  private static void checkRequest(Call call) throws S3Exception {
    if (call.request().given(Protection.HEADER) != null) {
      throw S3Error.INVALID_ARGUMENT.because(
          Protection.HEADER + " is for storing an object, not for reading one.");
    }
    // Or anyone could have a public file served as a page.
    if (VolumeRights.isAnonymous(call.user())
        && call.query().parameters().stream()
            .anyMatch(each -> each.name().startsWith("response-"))) {
      throw S3Error.INVALID_REQUEST.because("Only a signed request can have response- parameters.");
    }
  }

  /** Each only for someone who could ask for it by itself. */
  private static void addSettings(Reply reply, Call call, ObjectEntry object) {
    ObjectSettings settings = object.getSettings();
    if (settings.getTags().getTagsCount() > 0 && call.may(Action.GET_OBJECT_TAGGING)) {
      reply.with("x-amz-tagging-count", Integer.toString(settings.getTags().getTagsCount()));
    }
    if (settings.hasRetention() && call.may(Action.GET_OBJECT_RETENTION)) {
      LockDocuments.asHeaders(settings.getRetention()).forEach(reply::with);
    }
    if (settings.hasLegalHold() && call.may(Action.GET_OBJECT_LEGAL_HOLD)) {
      reply.with(LockDocuments.HOLD_HEADER, LockDocuments.spell(settings.getLegalHold()));
    }
    if (call.settings().hasLifecycle() && !object.getNoncurrent()) {
      StoredHeaders.addExpiry(reply, call.settings(), object);
    }
  }

  private static Reply notModified(ObjectEntry object) {
    Reply reply = withValidators(Reply.empty(HttpResponseStatus.NOT_MODIFIED), object);
    for (String name : List.of("cache-control", "expires")) {
      if (object.getAttributes().containsHeaders(name)) {
        reply.with(name, object.getAttributes().getHeadersOrThrow(name));
      }
    }
    return reply;
  }

  private static Reply withValidators(Reply reply, ObjectEntry object) {
    return reply
        .with("ETag", Texts.quoted(object.getEtag()))
        .with("Last-Modified", HttpDates.header(object.getModifiedEpochSeconds()));
  }

  /** Returns null for the whole object. */
  private static @Nullable ByteRange askedRange(Call call, ObjectEntry object) throws S3Exception {
    String header = call.header("range");
    String partNumber = call.query().get("partNumber");
    if (partNumber != null) {
      if (header != null) {
        throw S3Error.INVALID_REQUEST.because("Ask for a Range or a partNumber, not both.");
      }
      return partRange(object, Names.partNumber(partNumber));
    }
    if (header == null || !ReadConditions.allowsRange(call.header("if-range"), object)) {
      return null;
    }
    ByteRange range = ByteRange.ofHeader(header, object.getSizeBytes());
    if (range != null && range.lengthBytes() == 0) {
      throw S3Error.INVALID_RANGE.because(
          "The range is outside the object, which has " + object.getSizeBytes() + " bytes.");
    }
    return range;
  }

  private static ByteRange partRange(ObjectEntry object, int number) throws S3Exception {
    List<Long> listed = object.getAttributes().getPartBytesList();
    List<Long> sizes = listed.isEmpty() ? List.of(object.getSizeBytes()) : listed;
    if (number > sizes.size()) {
      throw S3Error.INVALID_PART_NUMBER.because("The object's last part is " + sizes.size() + ".");
    }
    long offsetBytes = 0;
    for (long sizeBytes : sizes.subList(0, number - 1)) {
      offsetBytes += sizeBytes;
    }
    return new ByteRange(offsetBytes, sizes.get(number - 1));
  }
}
