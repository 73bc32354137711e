package io.sealgate.gateway.s3.auth;

import io.sealgate.gateway.access.Credential;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A request whose head was signed with an access key, or not at all. Its body is still to be
 * checked.
 *
 * @param payloadHash the signed x-amz-content-sha256: a hash, or the name of a form of body
 * @param signing null for an anonymous request
 */
public record Authenticated(
    String accessKeyId,
    Credential credential,
    String payloadHash,
    SignatureChain chunkSignatures,
    @Nullable Signing signing) {
  /**
   * How it was signed, in the words that policies use.
   *
   * @param age when the request arrived; null where the signature does not tell
   */
  public record Signing(String version, String place, @Nullable Duration age) {
    static final String IN_HEADER = "REST-HEADER";
    static final String IN_QUERY = "REST-QUERY-STRING";
    static final String IN_FORM = "POST";
  }
}
