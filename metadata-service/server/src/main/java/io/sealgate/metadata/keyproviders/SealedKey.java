package io.sealgate.metadata.keyproviders;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import io.sealgate.metadata.keys.Secret;
import io.sealgate.metadata.keys.WrappingKey;

/**
 * A catalog key under one master key, as PostgreSQL holds it. No part of it is secret.
 *
 * @param reference what the provider needs to find that master key again: a salt, a version or a
 *     label, and never a path or an address
 */
public record SealedKey(Fingerprint fingerprint, String reference, ByteString ciphertext) {
  private static final byte[] CONTEXT = "sealgate catalog key v1".getBytes(UTF_8);

  /** For a master key that this process can hold in memory. */
  static SealedKey under(Secret masterKey, String reference, Secret catalogKey) {
    return new SealedKey(
        Fingerprint.of(masterKey),
        reference,
        ByteString.copyFrom(new WrappingKey(masterKey).seal(CONTEXT, catalogKey)));
  }

  boolean isUnder(Secret masterKey) {
    return Fingerprint.of(masterKey).equals(fingerprint);
  }

  Secret openWith(Secret masterKey) {
    return new WrappingKey(masterKey)
        .open(CONTEXT, ciphertext.toByteArray())
        .orElseThrow(KeyProviderException::damagedRecord);
  }
}
