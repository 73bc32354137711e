package io.sealgate.metadata.keyproviders;

import io.sealgate.metadata.keys.Secret;
import java.util.HexFormat;

/** Tells master keys apart without revealing them. */
public record Fingerprint(String hex) {
  private static final int BRIEF_DIGITS = 16;

  static Fingerprint of(Secret key) {
    return new Fingerprint(HexFormat.of().formatHex(key.fingerprint()));
  }

  /** Enough for a person to compare. */
  public String brief() {
    return hex.substring(0, BRIEF_DIGITS);
  }
}
