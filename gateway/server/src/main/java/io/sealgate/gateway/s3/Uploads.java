package io.sealgate.gateway.s3;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.sealgate.contract.Attributes;
import io.sealgate.contract.Checksum;
import io.sealgate.contract.ListPartsRequest;
import io.sealgate.contract.ListPartsResponse;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.Upload;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.checksum.ChecksumAlgorithm;
import io.sealgate.gateway.s3.checksum.Checksums;
import io.sealgate.gateway.s3.checksum.MultipartChecksums;
import io.sealgate.gateway.s3.payload.Digests;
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
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Starts multipart uploads, takes their parts, and aborts them. */
final class Uploads {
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
    Attributes attributes = StoredHeaders.of(call.request()).setChecksum(plan).build();
    String id = objects.createUpload(call.volume(), call.key(), call.user().getName(), attributes);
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
    return StoredHeaders.encrypted(reply);
  }

  Reply uploadPart(Call call) throws IOException {
    int number = Names.partNumber(call.query().text("partNumber"));
    Upload upload = parts(catalog, call, 0, 0).getUpload();
    try (Draft draft = objects.draft(call.volume())) {
      Digests digests = call.payload().transferTo(draft::write, algorithm(upload));
      draft.commitPart(call.key(), upload.getId(), number, digests.etag(), digests.checksum());
      return Checksums.addValue(ObjectWrites.stored(digests), digests.checksum());
    }
  }

  Reply copyPart(Call call) throws IOException {
    int number = Names.partNumber(call.query().text("partNumber"));
    Upload upload = parts(catalog, call, 0, 0).getUpload();
    CopySource source = CopySource.find(call, catalog);
    String header = call.header(CopySource.RANGE_HEADER);
    ByteRange range =
        header == null
            ? source.whole()
            : ByteRange.ofCopySource(header, source.object().getSizeBytes());
    try (Draft draft = objects.draft(call.volume())) {
      Digests digests = source.copyTo(draft, range, algorithm(upload), objects);
      Instant modified =
          draft.commitPart(call.key(), upload.getId(), number, digests.etag(), digests.checksum());
      XmlWriter xml =
          XmlWriter.document("CopyPartResult")
              .addTime("LastModified", modified.getEpochSecond())
              .addEtag(digests.etag());
      return StoredHeaders.encrypted(Checksums.addValue(xml, digests.checksum()).reply());
    }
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

  private static @Nullable ChecksumAlgorithm algorithm(Upload upload) throws S3Exception {
    return ChecksumAlgorithm.named(upload.getAttributes().getChecksum().getAlgorithm());
  }
}
