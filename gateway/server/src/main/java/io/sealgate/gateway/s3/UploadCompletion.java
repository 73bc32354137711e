package io.sealgate.gateway.s3;

import com.google.protobuf.ByteString;
import io.sealgate.buckets.VersionIds;
import io.sealgate.contract.Attributes;
import io.sealgate.contract.Checksum;
import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.ListPartsResponse;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.Part;
import io.sealgate.contract.Precondition;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.Upload;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.checksum.Checksums;
import io.sealgate.gateway.s3.checksum.MultipartChecksums;
import io.sealgate.gateway.s3.sse.Protection;
import io.sealgate.gateway.s3.wire.Names;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.Texts;
import io.sealgate.gateway.s3.wire.XmlWriter;
import io.sealgate.gateway.store.Catalog;
import io.sealgate.gateway.store.NewObject;
import io.sealgate.gateway.store.ObjectStore;
import io.sealgate.gateway.store.RefusedException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** CompleteMultipartUpload. No data moves, and a client that lost the reply may ask again. */
final class UploadCompletion {
  private static final long SMALLEST_PART_BYTES = 5L << 20;

  private final Catalog catalog;
  private final ObjectStore objects;

  UploadCompletion(Catalog catalog, ObjectStore objects) {
    this.catalog = catalog;
    this.objects = objects;
  }

  Reply complete(Call call) throws IOException {
    Precondition precondition = WriteConditions.of(call.request());
    List<ChosenPart> chosen = ChosenPart.parse(call.payload().completionDocument());
    for (int attempt = 1; ; attempt++) {
      try {
        return commit(call, chosen, precondition);
      } catch (RefusedException e) {
        if (e.refusal() == Refusal.NO_SUCH_UPLOAD) {
          return repeat(call, chosen);
        }
        if (e.refusal() != Refusal.SOURCE_CHANGED || attempt == S3Handler.ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  private Reply commit(Call call, List<ChosenPart> chosen, Precondition precondition)
      throws IOException {
    ListPartsResponse listed = Uploads.parts(catalog, call, 0, Names.LARGEST_PART_NUMBER);
    Upload upload = listed.getUpload();
    Protection protection = Protection.of(upload.getAttributes(), call.customerKey());
    Checksum plan = upload.getAttributes().getChecksum();
    // As in S3, the customer's key is needed here only for a checksum.
    if (!plan.getAlgorithm().isEmpty() || Checksums.inHeaders(call.request()) != null) {
      protection.unlocked();
    }
    List<Part> parts =
        select(
            protection.lacksKey()
                ? chosen.stream().map(ChosenPart::withoutChecksums).toList()
                : chosen,
            Uploads.revealed(listed.getPartsList(), protection));
    long sizeBytes = checkedSize(parts, call.header("x-amz-mp-object-size"));
    Checksum checksum = MultipartChecksums.complete(plan, parts, call.request());
    Attributes attributes =
        protection
            .describe(
                upload.getAttributes().toBuilder(),
                ByteString.copyFrom(parts.stream().map(Part::getNonce).toList()))
            .setChecksum(protection.mask(checksum))
            .addAllPartBytes(parts.stream().map(Part::getSizeBytes).toList())
            .setUploadId(upload.getId())
            .build();
    String etag = ChosenPart.etagOf(chosen);
    CommitOutcome outcome =
        objects.completeUpload(
            call.volume(),
            upload.getId(),
            parts,
            new NewObject(call.key(), etag, attributes, upload.getSettings(), precondition));
    return NewObjects.describe(
        result(call, etag, checksum, protection), call, upload.getSettings(), sizeBytes, outcome);
  }

  /** Looks up again, since the first completion may have landed after this request's lookup. */
  private Reply repeat(Call call, List<ChosenPart> chosen) throws IOException {
    LookupResult found = catalog.lookup(call.request().bucket(), call.key());
    ObjectEntry object = found.getObject();
    if (found.getVolume().getId() != call.volume().getId()
        || !object.getAttributes().getUploadId().equals(Uploads.uploadId(call))
        || !object.getEtag().equals(ChosenPart.etagOf(chosen))) {
      throw new RefusedException(Refusal.NO_SUCH_UPLOAD);
    }
    Protection protection = Protection.of(object.getAttributes(), call.customerKey());
    Reply reply =
        result(
            call,
            object.getEtag(),
            protection.mask(object.getAttributes().getChecksum()),
            protection);
    return object.getHasVersionId()
        ? reply.with(Resource.VERSION_HEADER, VersionIds.of(object))
        : reply;
  }

  private static List<Part> select(List<ChosenPart> chosen, List<Part> uploaded)
      throws S3Exception {
    Map<Integer, Part> byNumber = new HashMap<>();
    uploaded.forEach(part -> byNumber.put(part.getNumber(), part));
    List<Part> parts = new ArrayList<>();
    for (ChosenPart choice : chosen) {
      Part part = byNumber.get(choice.number());
      if (part == null || !choice.describes(part)) {
        throw choice.invalid();
      }
      parts.add(part);
    }
    return parts;
  }

  private static long checkedSize(List<Part> parts, @Nullable String claimedTotal)
      throws S3Exception {
    for (Part part : parts.subList(0, parts.size() - 1)) {
      if (part.getSizeBytes() < SMALLEST_PART_BYTES) {
        throw S3Error.ENTITY_TOO_SMALL.because(
            "Part " + part.getNumber() + " is under 5 MiB, which only the last part may be.");
      }
    }
    long totalBytes = parts.stream().mapToLong(Part::getSizeBytes).sum();
    if (claimedTotal != null && Texts.count(claimedTotal) != totalBytes) {
      throw S3Error.INVALID_REQUEST.because(
          "x-amz-mp-object-size is wrong: the parts have " + totalBytes + " bytes.");
    }
    return totalBytes;
  }

  private static Reply result(Call call, String etag, Checksum checksum, Protection protection) {
    XmlWriter xml =
        XmlWriter.document("CompleteMultipartUploadResult")
            .add("Location", call.location())
            .add("Bucket", call.request().bucket())
            .add("Key", call.key())
            .addEtag(etag);
    return protection.announce(Checksums.addValueAndType(xml, checksum).reply());
  }
}
