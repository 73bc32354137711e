package io.sealgate.engine.volume;

import io.sealgate.engine.seal.BlockSealer;
import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.seal.Nonce;
import io.sealgate.engine.seal.VolumeKey;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** One epoch's block sealers, a sealer for each thread that needs one at the time. Thread-safe. */
final class SealerPool {
  private final VolumeKey key;
  private final Epoch epoch;
  private final Queue<BlockSealer> idle = new ConcurrentLinkedQueue<>();

  SealerPool(VolumeKey key, Epoch epoch) {
    this.key = key;
    this.epoch = epoch;
  }

  Epoch epoch() {
    return epoch;
  }

  /** As {@link BlockSealer#seal}, for a whole block. */
  byte @Nullable [] seal(Nonce nonce, byte[] plain, int at, byte[] sealed) {
    BlockSealer sealer = take();
    byte[] leaf = sealer.seal(nonce, plain, at, epoch.blockSize().bytes(), sealed, 0);
    idle.add(sealer);
    return leaf;
  }

  /** As {@link BlockSealer#open}, for a whole block. */
  boolean open(
      Nonce nonce, byte @Nullable [] leaf, byte[] sealed, int offset, byte[] into, int at) {
    BlockSealer sealer = take();
    boolean authentic =
        sealer.open(nonce, leaf, sealed, offset, epoch.blockSize().bytes(), into, at);
    idle.add(sealer);
    return authentic;
  }

  private BlockSealer take() {
    BlockSealer sealer = idle.poll();
    return sealer == null ? BlockSealer.of(key, epoch) : sealer;
  }
}
