package io.sealgate.gateway.s3.payload;

import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import java.util.HexFormat;

/** How a body is framed and signed. Only x-amz-content-sha256 tells. */
enum PayloadForm {
  HASHED,
  UNSIGNED,
  SIGNED_CHUNKS,
  SIGNED_CHUNKS_WITH_TRAILER,
  UNSIGNED_CHUNKS_WITH_TRAILER;

  static PayloadForm of(String payloadHash) throws S3Exception {
    return switch (payloadHash) {
      case "UNSIGNED-PAYLOAD" -> UNSIGNED;
      case "STREAMING-AWS4-HMAC-SHA256-PAYLOAD" -> SIGNED_CHUNKS;
      case "STREAMING-AWS4-HMAC-SHA256-PAYLOAD-TRAILER" -> SIGNED_CHUNKS_WITH_TRAILER;
      case "STREAMING-UNSIGNED-PAYLOAD-TRAILER" -> UNSIGNED_CHUNKS_WITH_TRAILER;
      default -> {
        if (!isSha256Hex(payloadHash)) {
          throw S3Error.INVALID_ARGUMENT.because(
              "x-amz-content-sha256 must be a SHA-256 in hex, UNSIGNED-PAYLOAD,"
                  + " or a STREAMING form of Signature Version 4.");
        }
        yield HASHED;
      }
    };
  }

  boolean isChunked() {
    return this != HASHED && this != UNSIGNED;
  }

  boolean signsChunks() {
    return this == SIGNED_CHUNKS || this == SIGNED_CHUNKS_WITH_TRAILER;
  }

  boolean hasTrailer() {
    return this == SIGNED_CHUNKS_WITH_TRAILER || this == UNSIGNED_CHUNKS_WITH_TRAILER;
  }

  private static boolean isSha256Hex(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!HexFormat.isHexDigit(text.charAt(i))) {
        return false;
      }
    }
    return text.length() == 64;
  }
}
