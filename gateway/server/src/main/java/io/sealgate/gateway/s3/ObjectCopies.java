package io.sealgate.gateway.s3;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import io.sealgate.buckets.policy.Action;
import io.sealgate.contract.Attributes;
import io.sealgate.contract.Checksum;
import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.Precondition;
import io.sealgate.contract.TagSet;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.checksum.ChecksumAlgorithm;
import io.sealgate.gateway.s3.checksum.Checksums;
import io.sealgate.gateway.s3.payload.Digests;
import io.sealgate.gateway.s3.sse.Protection;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.XmlWriter;
import io.sealgate.gateway.store.Catalog;
import io.sealgate.gateway.store.Draft;
import io.sealgate.gateway.store.NewObject;
import io.sealgate.gateway.store.ObjectStore;
import java.io.IOException;

/**
 * CopyObject. Within a volume no data moves, unless a new checksum or a customer's key calls for
 * it.
 */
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
    boolean replace = replaces(call, "x-amz-metadata-directive");
    ChecksumAlgorithm asked = ChecksumAlgorithm.named(call.header("x-amz-checksum-algorithm"));
    Protection protection = NewObjects.protection(call);
    CopySource source = CopySource.find(call, catalog);
    ObjectSettings settings =
        replacesTags(call)
            ? NewObjects.settings(call)
            : NewObjects.settings(call, tagsOf(call, source));
    Precondition precondition = WriteConditions.checkedEarly(call);
    long sizeBytes = source.object().getSizeBytes();
    NewObjects.checkRoom(call, sizeBytes);
    Attributes old = source.object().getAttributes();
    Attributes.Builder attributes =
        replace
            ? StoredHeaders.of(call.request())
            : Attributes.newBuilder().putAllHeaders(old.getHeadersMap());
    ChecksumAlgorithm had = ChecksumAlgorithm.named(old.getChecksum().getAlgorithm());
    boolean shares =
        source.volume().getId() == call.volume().getId()
            && !protection.hasCustomerKey()
            && !source.protection().hasCustomerKey();
    if (shares
        && source.object().getKey().equals(call.key())
        && !source.resource().address().hasVersion()
        && !replace
        && asked == null) {
      checkSelfCopy(call);
    }

    String etag = source.object().getEtag();
    Checksum checksum = old.getChecksum();
    CommitOutcome outcome;
    if (shares && (asked == null || asked == had)) {
      protection
          .describe(attributes, ByteString.EMPTY)
          .setChecksum(checksum)
          .addAllPartBytes(old.getPartBytesList());
      outcome =
          objects.copy(
              call.volume(),
              source.object(),
              new NewObject(call.key(), etag, attributes.build(), settings, precondition));
    } else {
      try (Draft draft = objects.draftObject(call.volume(), call.key(), sizeBytes)) {
        ByteString nonce = protection.newNonce();
        Digests digests =
            source.copyTo(
                protection.encrypting(draft::write, nonce),
                source.whole(),
                asked == null ? had : asked,
                objects);
        etag = protection.etag(digests.etag());
        checksum = digests.checksum();
        protection.describe(attributes, nonce).setChecksum(protection.mask(checksum));
        outcome =
            draft.commitObject(
                new NewObject(call.key(), etag, attributes.build(), settings, precondition));
      }
    }
    XmlWriter xml =
        XmlWriter.document("CopyObjectResult")
            .addTime("LastModified", outcome.getModifiedEpochSeconds())
            .addEtag(etag);
    Reply reply =
        source.naming(protection.announce(Checksums.addValueAndType(xml, checksum).reply()));
    return NewObjects.describe(reply, call, settings, sizeBytes, outcome);
  }

  static boolean replacesTags(Call call) throws S3Exception {
    return replaces(call, "x-amz-tagging-directive");
  }

  private static TagSet tagsOf(Call call, CopySource source) throws IOException {
    TagSet tags = source.object().getSettings().getTags();
    if (tags.getTagsCount() > 0) {
      call.authoriser().demandRead(source.resource(), Action.GET_OBJECT_TAGGING);
    }
    return tags;
  }

  private static boolean replaces(Call call, String directive) throws S3Exception {
    return switch (requireNonNullElse(call.header(directive), "COPY")) {
      case "COPY" -> false;
      case "REPLACE" -> true;
      default -> throw S3Error.INVALID_ARGUMENT.because(directive + " must be COPY or REPLACE.");
    };
  }

  private static void checkSelfCopy(Call call) throws S3Exception {
    if (call.header("x-amz-storage-class") == null && call.header(Protection.HEADER) == null) {
      throw S3Error.INVALID_REQUEST.because(
          "A copy of an object onto itself must change something, such as its metadata.");
    }
  }
}
