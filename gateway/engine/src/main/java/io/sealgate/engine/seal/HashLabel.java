package io.sealgate.engine.seal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/**
 * SHA-256 under a label for each level of the tree, so that nothing can pass for something of
 * another level. Only sealed bytes are ever hashed: a hash of plaintext would confirm guesses.
 */
public enum HashLabel {
  /** A sealed block. */
  LEAF("sealgate/1/leaf"),
  /** A sealed page below the top of its tree. */
  NODE("sealgate/1/node"),
  /** The sealed top page of a part or of a part list. */
  ROOT("sealgate/1/root");

  private final String label;

  HashLabel(String label) {
    this.label = label;
  }

  public byte[] hash(byte[] sealed, int offset, int length) {
    try {
      MessageDigest sha256 = MessageDigest.getInstance("SHA-256");
      sha256.update(label.getBytes(US_ASCII));
      sha256.update(sealed, offset, length);
      return sha256.digest();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
