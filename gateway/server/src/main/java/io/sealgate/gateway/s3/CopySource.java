package io.sealgate.gateway.s3;

import static java.util.Objects.requireNonNull;

import io.sealgate.contract.Access;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.Volume;
import io.sealgate.gateway.s3.checksum.ChecksumAlgorithm;
import io.sealgate.gateway.s3.payload.DigestingSink;
import io.sealgate.gateway.s3.payload.Digests;
import io.sealgate.gateway.s3.payload.Payload;
import io.sealgate.gateway.s3.wire.ByteRange;
import io.sealgate.gateway.s3.wire.Names;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.UriCodec;
import io.sealgate.gateway.store.Catalog;
import io.sealgate.gateway.store.Draft;
import io.sealgate.gateway.store.ObjectStore;
import io.sealgate.gateway.store.RefusedException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The object that a copy reads: found, allowed to the user, and meeting its conditions. */
record CopySource(Volume volume, ObjectEntry object, Pass pass) {
  static final String HEADER = "x-amz-copy-source";
  static final String RANGE_HEADER = "x-amz-copy-source-range";

  static CopySource find(Call call, Catalog catalog) throws IOException {
    String header = requireNonNull(call.header(HEADER));
    int mark = header.indexOf("?versionId=");
    if (mark >= 0) {
      Names.checkVersion(header.substring(mark + "?versionId=".length()));
    }
    // Every client writes a plus here as %2B, and some write a space as a plus.
    String path = UriCodec.decodeQuery(mark < 0 ? header : header.substring(0, mark));
    int start = path.startsWith("/") ? 1 : 0;
    int slash = path.indexOf('/', start);
    if (slash <= start) {
      throw S3Error.INVALID_ARGUMENT.because(HEADER + " must be bucket/key.");
    }
    String bucket = path.substring(start, slash);
    String key = path.substring(slash + 1);
    Names.checkKey(key);
    LookupResult found = Call.lookup(catalog, bucket, key);
    if (!found.hasVolume()) {
      throw S3Error.NO_SUCH_BUCKET.because("The source's bucket does not exist.");
    }
    new Permissions(catalog)
        .checkUse(
            call.pass(),
            found.getVolume(),
            key,
            Access.READ_ACCESS,
            call.header("x-amz-source-expected-bucket-owner"));
    Permissions.refuseIfEndToEnd(found.getVolume());
    if (!found.hasObject()) {
      throw S3Error.NO_SUCH_KEY.because("The source does not exist.");
    }
    ReadConditions conditions = ReadConditions.ofCopySource(call.request());
    if (conditions.fail(found.getObject()) || conditions.notModified(found.getObject())) {
      throw new RefusedException(Refusal.PRECONDITION_FAILED);
    }
    return new CopySource(found.getVolume(), found.getObject(), call.pass());
  }

  ByteRange whole() {
    return new ByteRange(0, object.getSizeBytes());
  }

  /** Verifies a range and seals it again. */
  Digests copyTo(
      Draft draft, ByteRange range, @Nullable ChecksumAlgorithm algorithm, ObjectStore objects)
      throws IOException {
    if (range.lengthBytes() > Payload.LARGEST_CONTENT_BYTES) {
      throw S3Error.INVALID_REQUEST.because("One request can copy at most 5 GiB; use parts.");
    }
    DigestingSink.Target whileAllowed =
        (bytes, offset, length) -> {
          pass.confirm();
          draft.write(bytes, offset, length);
        };
    try (DigestingSink sink = new DigestingSink(whileAllowed, algorithm)) {
      objects.read(volume, object, range.offsetBytes(), range.lengthBytes(), sink);
      return sink.finish();
    }
  }
}
