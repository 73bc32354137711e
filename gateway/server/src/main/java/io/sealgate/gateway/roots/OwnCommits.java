package io.sealgate.gateway.roots;

import io.sealgate.gateway.metadata.CommitStream;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Tells whether this gateway may have changed a key since it was looked up. Keys share counters, so
 * it may say so of one that is unchanged. Thread-safe.
 */
public final class OwnCommits implements CommitStream.Listener {
  private static final int STRIPES = 1 << 15;

  /** A counter's low half has the commits in doubt, and its high half those that were decided. */
  private static final long DECIDED = 1L << 32;

  private final AtomicLongArray counters = new AtomicLongArray(STRIPES);

  @Override
  public void sending(String key) {
    counters.incrementAndGet(stripe(key));
  }

  @Override
  public void decided(String key) {
    counters.addAndGet(stripe(key), DECIDED - 1);
  }

  /** To be taken before the lookup is sent. */
  long mark(String key) {
    return counters.get(stripe(key));
  }

  boolean isUntouchedSince(String key, long mark) {
    return (int) mark == 0 && mark(key) == mark;
  }

  private static int stripe(String key) {
    return (key.hashCode() * 0x9e3779b9) >>> Integer.numberOfLeadingZeros(STRIPES - 1);
  }
}
