package io.sealgate.gateway.s3.auth;

import io.sealgate.contract.User;

/**
 * A request whose head was signed by {@code user}. Its body is still to be checked.
 *
 * @param payloadHash the signed x-amz-content-sha256: a hash, or the name of a form of body
 */
public record Authenticated(User user, String payloadHash, SignatureChain chunkSignatures) {}
