package io.sealgate.gateway.s3;

import io.netty.handler.codec.http.HttpMethod;
import io.sealgate.gateway.s3.checksum.ChecksumAlgorithm;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Refuses requests for what would not take effect, so that nobody comes to rely on it. */
final class UnsupportedRequests {
  private static final List<String> REFUSED_PREFIXES =
      List.of(
          "x-amz-grant-",
          "x-amz-object-lock-",
          "x-amz-server-side-encryption-",
          "x-amz-copy-source-server-side-encryption-",
          "x-amz-website-redirect-location",
          "x-amz-write-offset-bytes",
          "x-amz-rename-source",
          "x-amz-if-match-",
          ChecksumAlgorithm.HEADER_PREFIX);

  private UnsupportedRequests() {}

  /** A form carries its signature in its body, so this comes before authentication. */
  static void refuseForms(S3Request request) throws S3Exception {
    if (request.method().equals(HttpMethod.POST)
        && request.key().isEmpty()
        && !request.query().has("delete")
        && request.headers().get("content-type", "").startsWith("multipart/form-data")) {
      throw S3Error.NOT_IMPLEMENTED.because(
          "Uploads from POST forms are not implemented; use a presigned PUT.");
    }
  }

  static void refuseHeaders(S3Request request) throws S3Exception {
    for (Map.Entry<String, String> header : request.headers()) {
      String name = header.getKey().toLowerCase(Locale.ROOT);
      if (!header.getValue().isEmpty() && !isHonoured(name, header.getValue())) {
        throw S3Error.NOT_IMPLEMENTED.because(
            "What the header " + name + " asks for is not implemented.");
      }
    }
  }

  private static boolean isHonoured(String name, String value) {
    return switch (name) {
      case "x-amz-acl" -> value.equals("private") || value.equals("bucket-owner-full-control");
      case "x-amz-storage-class" -> value.equals("STANDARD");
      case StoredHeaders.ENCRYPTION -> value.equals(StoredHeaders.AES256);
      case "x-amz-object-ownership" -> value.startsWith("BucketOwner");
      case "x-amz-object-lock-legal-hold" -> value.equalsIgnoreCase("OFF");
      case "x-amz-bucket-object-lock-enabled", "x-amz-server-side-encryption-bucket-key-enabled" ->
          value.equalsIgnoreCase("false");
      case "x-amz-tagging", "content-range" -> false;
      case "x-amz-checksum-algorithm", "x-amz-checksum-mode", "x-amz-checksum-type" -> true;
      default -> !hasRefusedPrefix(name) || ChecksumAlgorithm.ofHeader(name) != null;
    };
  }

  private static boolean hasRefusedPrefix(String name) {
    for (String prefix : REFUSED_PREFIXES) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
