package io.sealgate.engine.object;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.sealgate.engine.seal.BlockSealer;
import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.seal.Keyring;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.seal.VolumeKey;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the sealers of epochs that were read lately, since deriving a key and setting up a cipher
 * cost more than opening a small block. Each is lent to one read at a time. Thread-safe.
 */
final class IdleSealers {
  private static final int SEALER_BYTES = 1536;
  private static final Duration LIFETIME = Duration.ofMinutes(1);

  /** A sealer, until this is closed. */
  record Loan(BlockSealer sealer, AtomicReference<@Nullable BlockSealer> home)
      implements AutoCloseable {
    @Override
    public void close() {
      home.set(sealer);
    }
  }

  private final Cache<Epoch, AtomicReference<@Nullable BlockSealer>> homes;

  IdleSealers(long cacheBytes) {
    homes =
        Caffeine.newBuilder()
            .maximumSize(cacheBytes / SEALER_BYTES)
            .expireAfterWrite(LIFETIME)
            .executor(Runnable::run)
            .build();
  }

  Loan borrow(Keyring keyring, Epoch epoch) throws IOException {
    // Asked every time: a sealer that is here must not stand in for a key that this read may not
    // use.
    VolumeKey key = keyring.key(epoch.keyVersion());
    // SEALER_BYTES allows for one cipher, and some other schemes' sealers hold several.
    AtomicReference<@Nullable BlockSealer> home =
        epoch.scheme() == Scheme.MERKLE
            ? homes.get(epoch, unknown -> new AtomicReference<>())
            : new AtomicReference<>();
    BlockSealer idle = home.getAndSet(null);
    return new Loan(idle != null ? idle : BlockSealer.of(key, epoch), home);
  }
}
