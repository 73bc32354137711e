package io.sealgate.gateway.s3;

import com.google.protobuf.ByteString;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sealgate.contract.Attributes;
import io.sealgate.contract.Checksum;
import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.ListPartsRequest;
import io.sealgate.contract.ListPartsResponse;
import io.sealgate.contract.Part;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.Upload;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.checksum.ChecksumAlgorithm;
import io.sealgate.gateway.s3.checksum.Checksums;
import io.sealgate.gateway.s3.checksum.MultipartChecksums;
import io.sealgate.gateway.s3.payload.DigestingSink;
import io.sealgate.gateway.s3.payload.Digests;
import io.sealgate.gateway.s3.sse.Protection;
import io.sealgate.gateway.s3.wire.ByteRange;
import io.sealgate.gateway.s3.wire.Names;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.Texts;
import io.sealgate.gateway.s3.wire.XmlWriter;
import io.sealgate.gateway.store.Catalog;
import io.sealgate.gateway.store.Draft;
import io.sealgate.gateway.store.ObjectStore;
import io.sealgate.gateway.store.RefusedException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Starts multipart uploads, takes their parts, and aborts them. */
final class Uploads {
  /** One attempt at a part. */
  private record NewPart(Upload upload, int number, Protection protection, ByteString nonce) {
    DigestingSink.Target into(Draft draft) {
      return protection.encrypting(draft::write, nonce);
    }

    String etag(Digests digests) {
      return protection.etag(digests.etag());
    }

    CommitOutcome commit(Draft draft, Digests digests) throws IOException {
      Part part =
          Part.newBuilder()
              .setNumber(number)
              .setEtag(etag(digests))
              .setChecksum(protection.maskPart(digests.checksum(), nonce))
              .setNonce(nonce)
              .build();
      return draft.commitPart(upload.getKey(), upload.getId(), part);
    }
  }

  private final Catalog catalog;
  private final ObjectStore objects;

  Uploads(Catalog catalog, ObjectStore objects) {
    this.catalog = catalog;
    this.objects = objects;
  }

  Reply create(Call call) throws IOException {
    Checksum plan =
        MultipartChecksums.plan(
            ChecksumAlgorithm.named(call.header("x-amz-checksum-algorithm")),
            call.header("x-amz-checksum-type"));
    Protection protection = NewObjects.protection(call);
    Attributes.Builder attributes =
        protection.describe(StoredHeaders.of(call.request()), ByteString.EMPTY).setChecksum(plan);
    for (String name : RequestFacts.UPLOAD_HEADERS) {
      Optional.ofNullable(call.request().given(name))
          .ifPresent(value -> attributes.putPolicyHeaders(name, value));
    }
    String id =
        objects.createUpload(
            call.volume(),
            call.key(),
            call.user().getName(),
            attributes.build(),
            NewObjects.settings(call));
    Reply reply =
        XmlWriter.document("InitiateMultipartUploadResult")
            .add("Bucket", call.request().bucket())
            .add("Key", call.key())
            .add("UploadId", id)
            .reply();
    if (!plan.getAlgorithm().isEmpty()) {
      reply
          .with("x-amz-checksum-algorithm", plan.getAlgorithm())
          .with("x-amz-checksum-type", Checksums.type(plan));
    }
    return protection.announce(reply);
  }

  Reply uploadPart(Call call) throws IOException {
    NewPart part = begin(call);
    try (Draft draft = objects.draft(call.volume())) {
      Digests digests = call.payload().transferTo(part.into(draft), algorithm(part.upload()));
      part.commit(draft, digests);
      return Checksums.addValue(
          ObjectWrites.stored(part.etag(digests), part.protection()), digests.checksum());
    }
  }

  Reply copyPart(Call call) throws IOException {
    NewPart part = begin(call);
    CopySource source = CopySource.find(call, catalog);
    String header = call.header(CopySource.RANGE_HEADER);
    ByteRange range =
        header == null
            ? source.whole()
            : ByteRange.ofCopySource(header, source.object().getSizeBytes());
    try (Draft draft = objects.draft(call.volume())) {
      Digests digests = source.copyTo(part.into(draft), range, algorithm(part.upload()), objects);
      CommitOutcome outcome = part.commit(draft, digests);
      XmlWriter xml =
          XmlWriter.document("CopyPartResult")
              .addTime("LastModified", outcome.getModifiedEpochSeconds())
              .addEtag(part.etag(digests));
      return source.naming(
          part.protection().announce(Checksums.addValue(xml, digests.checksum()).reply()));
    }
  }

  private NewPart begin(Call call) throws IOException {
    int number = Names.partNumber(call.query().text("partNumber"));
    Upload upload = parts(catalog, call, 0, 0).getUpload();
    Protection protection = Protection.of(upload.getAttributes(), call.customerKey()).unlocked();
    return new NewPart(upload, number, protection, protection.newNonce());
  }

  Reply abort(Call call) throws IOException {
    objects.abortUpload(call.volume(), call.key(), uploadId(call));
    return Reply.empty(HttpResponseStatus.NO_CONTENT);
  }

  /** The open upload that the request names, with a page of its parts. */
  static ListPartsResponse parts(Catalog catalog, Call call, int afterNumber, int limit)
      throws IOException {
    ListPartsResponse page =
        catalog.listParts(
            ListPartsRequest.newBuilder()
                .setVolumeId(call.volume().getId())
                .setKey(call.key())
                .setUploadId(uploadId(call))
                .setAfterNumber(afterNumber)
                .setLimit(limit)
                .build());
    if (!page.hasUpload()) {
      throw new RefusedException(Refusal.NO_SUCH_UPLOAD);
    }
    return page;
  }

  static String uploadId(Call call) throws RefusedException {
    String id = call.query().text("uploadId");
    if (!Texts.isIdentifier(id)) {
      throw new RefusedException(Refusal.NO_SUCH_UPLOAD);
    }
    return id;
  }

  /**
   * With their checksums as the client knows them; under a key that it has not given, with none.
   */
  static List<Part> revealed(List<Part> parts, Protection protection) {
    return protection.hasCustomerKey()
        ? parts.stream()
            .map(part ->
                part.toBuilder()
                    .setChecksum(protection.maskPart(part.getChecksum(), part.getNonce()))
                    .build())
            .toList()
        : parts;
  }

  private static @Nullable ChecksumAlgorithm algorithm(Upload upload) throws S3Exception {
    return ChecksumAlgorithm.named(upload.getAttributes().getChecksum().getAlgorithm());
  }
}
