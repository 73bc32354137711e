package io.sealgate.engine.object;

import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.tree.Root;
import io.sealgate.engine.tree.Subtree;
import java.util.Optional;

/**
 * Content that is durable on the backend, and waits for its root to be committed.
 *
 * @param blockBytes the plaintext that was sealed for it: none, for a list of parts
 * @param integrityBytes what was stored besides the sealed blocks
 * @param blobs the receiver must close them once the commit's fate is out of its hands
 */
public record Sealed(
    Root root, long blockBytes, long integrityBytes, Randomness randomness, HeldBlobs blobs) {
  /** The epoch that was drawn for it. Empty if nothing had to be stored. */
  public Optional<Epoch> epoch() {
    return root.top().filter(top -> integrityBytes > 0).map(Subtree::epoch);
  }
}
