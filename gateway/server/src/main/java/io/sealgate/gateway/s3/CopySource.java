package io.sealgate.gateway.s3;

import static java.util.Objects.requireNonNull;

import io.sealgate.buckets.VersionIds;
import io.sealgate.buckets.policy.Action;
import io.sealgate.contract.LookupRequest;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.Volume;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.checksum.ChecksumAlgorithm;
import io.sealgate.gateway.s3.payload.DigestingSink;
import io.sealgate.gateway.s3.payload.Digests;
import io.sealgate.gateway.s3.payload.Payload;
import io.sealgate.gateway.s3.sse.CustomerKey;
import io.sealgate.gateway.s3.sse.Protection;
import io.sealgate.gateway.s3.wire.ByteRange;
import io.sealgate.gateway.s3.wire.Names;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.s3.wire.UriCodec;
import io.sealgate.gateway.store.Catalog;
import io.sealgate.gateway.store.ObjectStore;
import io.sealgate.gateway.store.RefusedException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The object that a copy reads: found, allowed to the user, and meeting its conditions. */
record CopySource(
    Resource resource, Volume volume, ObjectEntry object, Protection protection, Pass pass) {
  static final String HEADER = "x-amz-copy-source";
  static final String RANGE_HEADER = "x-amz-copy-source-range";

  private static final String VERSION_MARK = "?versionId=";

  static CopySource find(Call call, Catalog catalog) throws IOException {
    Resource resource = Resource.find(catalog, addressIn(call.request()));
    if (!resource.found().hasVolume()) {
      throw S3Error.NO_SUCH_BUCKET.because("The source's bucket does not exist.");
    }
    call.authoriser().demandRead(resource, Action.GET_OBJECT);
    Permissions.checkOwner(resource.volume(), call.header("x-amz-source-expected-bucket-owner"));
    Permissions.refuseIfEndToEnd(resource.volume());
    if (resource.found().hasDeleteMarker() && resource.address().hasVersion()) {
      throw S3Error.INVALID_REQUEST.because("The source is a delete marker.");
    }
    if (!resource.found().hasObject()) {
      throw (resource.address().hasVersion() ? S3Error.NO_SUCH_VERSION : S3Error.NO_SUCH_KEY)
          .because("The source does not exist.");
    }
    ObjectEntry object = resource.object();
    CustomerKey key =
        CustomerKey.of(call.request(), CustomerKey.SOURCE_PREFIX, call.authoriser().peer());
    Protection protection = Protection.of(object.getAttributes(), key).unlocked();
    ReadConditions conditions = ReadConditions.ofCopySource(call.request());
    if (conditions.fail(object) || conditions.notModified(object)) {
      throw new RefusedException(Refusal.PRECONDITION_FAILED);
    }
    return new CopySource(resource, resource.volume(), object, protection, call.pass());
  }

  /** As {@code bucket/key}, however the request spelt it. Null if it is malformed. */
  static @Nullable String plainly(S3Request request) {
    try {
      LookupRequest address = addressIn(request);
      return address.getVolume() + '/' + address.getKey();
    } catch (S3Exception refusedLater) {
      return null;
    }
  }

  private static LookupRequest addressIn(S3Request request) throws S3Exception {
    String header = requireNonNull(request.header(HEADER));
    int mark = header.indexOf(VERSION_MARK);
    Long version = mark < 0 ? null : Names.version(header.substring(mark + VERSION_MARK.length()));
    // Every client writes a plus here as %2B, and some write a space as a plus.
    String path = UriCodec.decodeQuery(mark < 0 ? header : header.substring(0, mark));
    int start = path.startsWith("/") ? 1 : 0;
    int slash = path.indexOf('/', start);
    if (slash <= start) {
      throw S3Error.INVALID_ARGUMENT.because(HEADER + " must be bucket/key.");
    }
    String key = path.substring(slash + 1);
    Names.checkKey(key);
    return Resource.address(path.substring(start, slash), key, version).build();
  }

  ByteRange whole() {
    return new ByteRange(0, object.getSizeBytes());
  }

  Reply naming(Reply reply) {
    return resource.naming(reply, "x-amz-copy-source-version-id", VersionIds.of(object));
  }

  /** Verifies a range, and passes its plaintext on. */
  Digests copyTo(
      DigestingSink.Target target,
      ByteRange range,
      @Nullable ChecksumAlgorithm algorithm,
      ObjectStore objects)
      throws IOException {
    if (range.lengthBytes() > Payload.LARGEST_CONTENT_BYTES) {
      throw S3Error.INVALID_REQUEST.because("One request can copy at most 5 GiB; use parts.");
    }
    DigestingSink.Target whileAllowed =
        (bytes, offset, length) -> {
          pass.confirm();
          target.write(bytes, offset, length);
        };
    try (DigestingSink sink = new DigestingSink(whileAllowed, algorithm)) {
      objects.read(
          volume,
          object,
          range.offsetBytes(),
          range.lengthBytes(),
          protection.decrypting(
              sink, object.getAttributes().getPartBytesList(), range.offsetBytes()));
      return sink.finish();
    }
  }
}
