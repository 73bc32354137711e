package io.sealgate.gateway.s3;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.contract.Attributes;
import io.sealgate.contract.Precondition;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.checksum.ChecksumAlgorithm;
import io.sealgate.gateway.s3.checksum.Checksums;
import io.sealgate.gateway.s3.payload.Digests;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.XmlWriter;
import io.sealgate.gateway.store.Catalog;
import io.sealgate.gateway.store.Draft;
import io.sealgate.gateway.store.ObjectStore;
import java.io.IOException;
import java.time.Instant;

/** CopyObject. Within a volume no data moves, unless a new checksum has to be computed. */
final class ObjectCopies {
  private final Catalog catalog;
  private final ObjectStore objects;

  ObjectCopies(Catalog catalog, ObjectStore objects) {
    this.catalog = catalog;
    this.objects = objects;
  }

  Reply copy(Call call) throws IOException {
    if (call.header(CopySource.RANGE_HEADER) != null) {
      throw S3Error.INVALID_ARGUMENT.because("Only a part can be copied from a range.");
    }
    boolean replace = replacesMetadata(call);
    ChecksumAlgorithm asked = ChecksumAlgorithm.named(call.header("x-amz-checksum-algorithm"));
    CopySource source = CopySource.find(call, catalog);
    Precondition precondition = WriteConditions.checkedEarly(call);
    Attributes old = source.object().getAttributes();
    Attributes.Builder attributes =
        replace
            ? StoredHeaders.of(call.request())
            : Attributes.newBuilder().putAllHeaders(old.getHeadersMap());
    ChecksumAlgorithm had = ChecksumAlgorithm.named(old.getChecksum().getAlgorithm());
    boolean sameVolume = source.volume().getId() == call.volume().getId();
    if (sameVolume && source.object().getKey().equals(call.key()) && !replace && asked == null) {
      checkSelfCopy(call);
    }
    if (sameVolume && (asked == null || asked == had)) {
      attributes.setChecksum(old.getChecksum()).addAllPartBytes(old.getPartBytesList());
      Instant modified =
          objects.copy(
              call.volume(), source.object(), call.key(), attributes.build(), precondition);
      return result(new Digests(source.object().getEtag(), old.getChecksum()), modified);
    }
    try (Draft draft =
        objects.draftObject(call.volume(), call.key(), source.object().getSizeBytes())) {
      Digests digests = source.copyTo(draft, source.whole(), asked == null ? had : asked, objects);
      attributes.setChecksum(digests.checksum());
      return result(
          digests,
          draft.commitObject(call.key(), digests.etag(), attributes.build(), precondition));
    }
  }

  private static boolean replacesMetadata(Call call) throws S3Exception {
    return switch (requireNonNullElse(call.header("x-amz-metadata-directive"), "COPY")) {
      case "COPY" -> false;
      case "REPLACE" -> true;
      default ->
          throw S3Error.INVALID_ARGUMENT.because(
              "x-amz-metadata-directive must be COPY or REPLACE.");
    };
  }

  private static void checkSelfCopy(Call call) throws S3Exception {
    if (call.header("x-amz-storage-class") == null
        && call.header(StoredHeaders.ENCRYPTION) == null) {
      throw S3Error.INVALID_REQUEST.because(
          "A copy of an object onto itself must change something, such as its metadata.");
    }
  }

  private static Reply result(Digests digests, Instant modified) {
    XmlWriter xml =
        XmlWriter.document("CopyObjectResult")
            .addTime("LastModified", modified.getEpochSecond())
            .addEtag(digests.etag());
    return StoredHeaders.encrypted(Checksums.addValueAndType(xml, digests.checksum()).reply());
  }
}
