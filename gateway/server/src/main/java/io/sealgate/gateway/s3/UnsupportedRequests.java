package io.sealgate.gateway.s3;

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
          "x-amz-website-redirect-location",
          "x-amz-write-offset-bytes",
          "x-amz-rename-source",
          "x-amz-if-match-",
          "x-amz-mfa",
          ChecksumAlgorithm.HEADER_PREFIX);

  private UnsupportedRequests() {}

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
      case "x-amz-storage-class" -> value.equals("STANDARD");
      case "content-range" -> false;
      case WriteConditions.SIZE_HEADER, WriteConditions.TIME_HEADER -> true;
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
