package io.sealgate.gateway.s3.auth;

import io.sealgate.gateway.access.Credential;

/**
 * A request whose head was signed with an access key. Its body is still to be checked.
 *
 * @param payloadHash the signed x-amz-content-sha256: a hash, or the name of a form of body
 */
public record Authenticated(
    String accessKeyId,
    Credential credential,
    String payloadHash,
    SignatureChain chunkSignatures) {}
