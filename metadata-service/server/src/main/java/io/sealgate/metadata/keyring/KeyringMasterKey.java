package io.sealgate.metadata.keyring;

import com.google.protobuf.ByteString;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.keyproviders.KeyProviderException;
import io.sealgate.metadata.keys.MasterKey;
import io.sealgate.metadata.keys.Secret;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Wraps under whichever catalog key the database says is current. */
@Component
public final class KeyringMasterKey implements MasterKey {
  private final Keyring keyring;
  private final JdbcClient jdbc;
  private final ReentrantLock catchingUp = new ReentrantLock();

  public KeyringMasterKey(Keyring keyring, JdbcClient jdbc) {
    this.keyring = keyring;
    this.jdbc = jdbc;
  }

  @Override
  public byte[] wrap(Purpose purpose, String id, Secret secret) {
    // In a transaction, the lock makes a rotation wait for it. Outside one, the column's trigger
    // refuses a value whose key has been retired meanwhile.
    return jdbc.sql("SELECT catalog_key_id FROM master_keys WHERE state = 'current' FOR KEY SHARE")
        .query((row, index) -> ByteString.copyFrom(row.getBytes(1)))
        .optional()
        .flatMap(this::key)
        .orElseThrow(KeyringMasterKey::changing)
        .wrap(label(purpose, id), secret);
  }

  @Override
  public Secret unwrap(Purpose purpose, String id, byte[] wrapped) {
    return Wrapped.parse(wrapped)
        .filter(value -> value.label().equals(label(purpose, id)))
        .flatMap(value -> key(value.keyId()).flatMap(key -> key.unwrap(value)))
        .orElseThrow(
            () -> new IllegalStateException("the master key does not open " + purpose + " " + id));
  }

  /** A replica lacks a key only if it was starting, or cut off, while the master key changed. */
  private Optional<CatalogKey> key(ByteString keyId) {
    if (keyring.find(keyId).isEmpty()) {
      // Callers hold connections, so only one of them may wait for a provider.
      if (!catchingUp.tryLock()) {
        throw changing();
      }
      try {
        keyring.load(Generations.read(jdbc));
      } catch (KeyProviderException e) {
        throw new RequestException(Reason.UNAVAILABLE, e.sentence());
      } finally {
        catchingUp.unlock();
      }
    }
    return keyring.find(keyId);
  }

  private static RequestException changing() {
    return new RequestException(
        Reason.UNAVAILABLE, "The master key has just changed; try again shortly.");
  }

  private static String label(Purpose purpose, String id) {
    return purpose.name() + ":" + id;
  }
}
