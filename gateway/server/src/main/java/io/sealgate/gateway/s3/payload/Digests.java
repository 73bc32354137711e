package io.sealgate.gateway.s3.payload;

import io.sealgate.contract.Checksum;

/**
 * What was computed from some content.
 *
 * @param etag the MD5, in hex
 * @param checksum the default instance if no algorithm was asked for
 */
public record Digests(String etag, Checksum checksum, long lengthBytes) {}
