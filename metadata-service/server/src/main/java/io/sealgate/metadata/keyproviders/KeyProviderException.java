package io.sealgate.metadata.keyproviders;

import static java.util.Objects.requireNonNull;

/** A master key cannot be used. The message is for the operator, and holds no secret. */
public final class KeyProviderException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean retryable;

  private KeyProviderException(String sentence, boolean retryable) {
    // It keeps no cause, since a library's own words may quote what was sent to it.
    super(sentence);
    this.retryable = retryable;
  }

  /** The provider is down, and the same call may succeed later. */
  public static KeyProviderException unavailable(String provider, String why) {
    return new KeyProviderException(
        "The master key provider %s is not available (%s); try again later."
            .formatted(provider, why),
        true);
  }

  /** Someone has to put something right first. */
  public static KeyProviderException refused(String sentence) {
    return new KeyProviderException(sentence, false);
  }

  public static KeyProviderException damagedRecord() {
    return refused("The database's record of the master key is damaged.");
  }

  static KeyProviderException wrongKey(String place, SealedKey wanted) {
    return refused(
        "The master key %s is not the one that this deployment uses, whose fingerprint is %s."
            .formatted(place, wanted.fingerprint().brief()));
  }

  public boolean isRetryable() {
    return retryable;
  }

  public String sentence() {
    return requireNonNull(getMessage());
  }
}
