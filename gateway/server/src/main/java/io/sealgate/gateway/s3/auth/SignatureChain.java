package io.sealgate.gateway.s3.auth;

import io.sealgate.gateway.s3.checksum.Hasher;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import org.jspecify.annotations.Nullable;

/** The signatures of a body's chunks, each of which covers the one before. For one thread. */
public final class SignatureChain {
  static final String EMPTY_SHA256 = Hasher.sha256().finishHex();

  private final @Nullable SigningKey key;
  private final String timestamp;
  private final String scope;
  private String previous;

  SignatureChain(
      @Nullable SigningKey key, String timestamp, String scope, String requestSignature) {
    this.key = key;
    this.timestamp = timestamp;
    this.scope = scope;
    this.previous = requestSignature;
  }

  /** For a request without a Version 4 signature, whose chunks can have none. */
  static SignatureChain none() {
    return new SignatureChain(null, "", "", "");
  }

  public void verifyChunk(String sha256Hex, String signature) throws S3Exception {
    verify("-PAYLOAD", EMPTY_SHA256 + '\n' + sha256Hex, signature, "a chunk");
  }

  public void verifyTrailer(String sha256Hex, String signature) throws S3Exception {
    verify("-TRAILER", sha256Hex, signature, "the trailer");
  }

  private void verify(String kind, String hashes, String signature, String what)
      throws S3Exception {
    String text = String.join("\n", Claim.ALGORITHM + kind, timestamp, scope, previous, hashes);
    if (key == null || !key.signed(text, signature)) {
      throw S3Error.SIGNATURE_DOES_NOT_MATCH.because("The signature of " + what + " is wrong.");
    }
    previous = signature;
  }
}
