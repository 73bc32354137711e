package io.sealgate.gateway.s3.payload;

import static java.util.Objects.requireNonNull;

import io.sealgate.contract.Checksum;
import io.sealgate.gateway.s3.checksum.ChecksumAlgorithm;
import io.sealgate.gateway.s3.checksum.Checksums;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a request says that its content hashes to.
 *
 * @param etag the Content-MD5, in hex
 * @param checksum the value from a header; the default instance if there is none
 * @param inTrailer whether the value comes after the content instead
 */
record ClaimedDigests(
    @Nullable String etag,
    @Nullable ChecksumAlgorithm algorithm,
    Checksum checksum,
    boolean inTrailer) {

  static ClaimedDigests of(S3Request request, PayloadForm form) throws S3Exception {
    String etag = contentMd5(request);
    ChecksumAlgorithm inHeader = Checksums.inHeaders(request);
    ChecksumAlgorithm named =
        ChecksumAlgorithm.named(request.header("x-amz-sdk-checksum-algorithm"));
    String trailer = request.header("x-amz-trailer");
    if (trailer != null) {
      ChecksumAlgorithm algorithm = ChecksumAlgorithm.ofHeader(trailer);
      if (algorithm == null) {
        throw S3Error.NOT_IMPLEMENTED.because("x-amz-trailer must name one known checksum.");
      }
      if (!form.hasTrailer() || inHeader != null) {
        throw S3Error.INVALID_REQUEST.because(
            "x-amz-trailer needs a streaming form with a trailer, and no other checksum.");
      }
      return new ClaimedDigests(etag, algorithm, Checksums.NONE, true);
    }
    if (inHeader == null) {
      return new ClaimedDigests(etag, named, Checksums.NONE, false);
    }
    Checksum checksum = inHeader.parse(requireNonNull(request.header(inHeader.header())));
    return new ClaimedDigests(etag, inHeader, checksum, false);
  }

  /** For a request whose checksum headers are about something other than its body. */
  static ClaimedDigests md5Only(S3Request request) throws S3Exception {
    return new ClaimedDigests(contentMd5(request), null, Checksums.NONE, false);
  }

  boolean isEmpty() {
    return etag == null && !inTrailer && checksum.getValue().isEmpty();
  }

  void verify(Digests actual, Map<String, String> trailer) throws S3Exception {
    Checksum expected = checksum;
    if (trailer.size() != (inTrailer ? 1 : 0)) {
      throw wrongTrailer();
    }
    if (inTrailer) {
      String value = trailer.get(requireNonNull(algorithm).header());
      if (value == null) {
        throw wrongTrailer();
      }
      expected = algorithm.parse(value);
    }
    if (etag != null && !etag.equals(actual.etag())) {
      throw S3Error.BAD_DIGEST.because("The Content-MD5 does not match the body.");
    }
    if (!expected.getValue().isEmpty() && !expected.equals(actual.checksum())) {
      throw S3Error.BAD_DIGEST.because("The " + algorithm + " does not match the body.");
    }
  }

  private static S3Exception wrongTrailer() {
    return S3Error.MALFORMED_TRAILER.because("The trailer is not what x-amz-trailer announced.");
  }

  private static @Nullable String contentMd5(S3Request request) throws S3Exception {
    String header = request.header("content-md5");
    if (header == null) {
      return null;
    }
    byte[] md5 = Checksums.decode(header, 16);
    if (md5 == null) {
      throw S3Error.INVALID_DIGEST.because("Content-MD5 must be 16 bytes in base64.");
    }
    return HexFormat.of().formatHex(md5);
  }
}
