package io.sealgate.metadata.keyproviders;

import io.sealgate.metadata.keys.Secret;
import java.util.List;
import java.util.Set;

/**
 * A place that keeps master keys. Thread-safe. Calls may block for some seconds, and fail with
 * {@link KeyProviderException}.
 *
 * <p>No call destroys a master key. So whether or not PostgreSQL commits what {@link #seal}
 * returned, the key that it needs is still there.
 */
public interface KeyProvider {
  /**
   * Which master key to seal under.
   *
   * @param fresh whether it must be made now; if not, one that the operator put there will do
   * @param past the deployment's master keys so far, newest first, none of which may come back
   */
  record Choice(boolean fresh, List<SealedKey> past) {
    /** For a new deployment. */
    public static final Choice FIRST = new Choice(false, List.of());

    boolean allows(Fingerprint offered) {
      return !fresh && past.stream().noneMatch(key -> key.fingerprint().equals(offered));
    }
  }

  /** Its name in the configuration. */
  String name();

  /** One of {@code file}, {@code passphrase}, {@code vault} and {@code pkcs11}. */
  String type();

  /** The master key is durable on return. */
  SealedKey seal(Secret catalogKey, Choice choice);

  /** A failure tells a wrong key, by its fingerprint, from a damaged record. */
  Secret open(SealedKey sealed);

  /** Puts aside the keys that {@code current} has replaced. Safe to repeat, and to do late. */
  default void tidy(Fingerprint current, Set<Fingerprint> former) {}
}
