package io.sealgate.engine.seal;

import java.io.IOException;
import java.util.UUID;

/** Finds the keys that roots name. Thread-safe, and may block. */
public interface Keyring {
  /** What this throws reaches the engine's caller unchanged. */
  VolumeKey key(UUID version) throws IOException;
}
