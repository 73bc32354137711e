package io.sealgate.iscsi;

import org.jspecify.annotations.Nullable;

/**
 * One connection's share of the memory for transfers. It shrinks when memory is tight, so that a
 * few stalled hosts or volumes cannot hold all of it.
 */
final class Allowance {
  private static final int USUAL_BYTES = 16 << 20;
  private static final int TIGHT_BYTES = 1 << 20;

  private final MemoryPool pool;
  private final Link link;
  private final Runnable retry;
  private int heldBytes;
  private MemoryPool.@Nullable Claim claim;

  /** Granted by the pool, and on offer during one retry. */
  private int grantedBytes;

  /** After a refusal, {@code retry} runs when it is worth asking again. */
  Allowance(MemoryPool pool, Link link, Runnable retry) {
    this.pool = pool;
    this.link = link;
    this.retry = retry;
  }

  boolean tryTake(int bytes) {
    if (bytes <= grantedBytes) {
      grantedBytes -= bytes;
    } else if (claim != null || !isWithinShare(bytes)) {
      return false;
    } else if (!pool.tryTake(bytes)) {
      claim = new MemoryPool.Claim(bytes, () -> link.post(() -> granted(bytes)));
      pool.await(claim);
      return false;
    }
    heldBytes += bytes;
    return true;
  }

  /** Takes more for a command that is under way, if that needs no wait. */
  boolean tryTakeNow(int bytes) {
    if (heldBytes + bytes > USUAL_BYTES || !pool.tryTake(bytes)) {
      return false;
    }
    heldBytes += bytes;
    return true;
  }

  void giveBack(int bytes) {
    if (bytes > 0) {
      heldBytes -= bytes;
      pool.giveBack(bytes);
    }
  }

  /** Stops waiting. What is held is still given back piece by piece. */
  void close() {
    if (claim != null) {
      pool.withdraw(claim);
    }
  }

  private boolean isWithinShare(int bytes) {
    return heldBytes == 0 || heldBytes + bytes <= (pool.isTight() ? TIGHT_BYTES : USUAL_BYTES);
  }

  private void granted(int bytes) {
    claim = null;
    grantedBytes = bytes;
    try {
      retry.run();
    } finally {
      // The command that it was claimed for may have been aborted since.
      pool.giveBack(grantedBytes);
      grantedBytes = 0;
    }
  }
}
