package io.sealgate.gateway.s3;

import io.sealgate.gateway.s3.checksum.ChecksumAlgorithm;
import io.sealgate.gateway.s3.wire.Query;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.s3.wire.Texts;
import java.util.Locale;

/** Presigners move x-amz-* headers into the query, where the signature covers them too. */
final class QueryHeaders {
  private QueryHeaders() {}

  /** Turns them back into headers. Call it only after authentication. */
  static void hoist(S3Request request) throws S3Exception {
    for (Query.Parameter parameter : request.query().parameters()) {
      String name = parameter.name().toLowerCase(Locale.ROOT);
      if (!name.startsWith("x-amz-")
          || request.headers().contains(name)
          || isPlaceholder(name, parameter.value())) {
        continue;
      }
      request.headers().set(Texts.headerName(name), Texts.headerValue(parameter.value()));
    }
  }

  /** The JavaScript SDK presigns the checksum of an empty body, whatever will be uploaded. */
  private static boolean isPlaceholder(String name, String value) {
    ChecksumAlgorithm algorithm = ChecksumAlgorithm.ofHeader(name);
    return algorithm != null
        && algorithm.checksum(algorithm.newHasher().finish()).getValue().equals(value);
  }
}
