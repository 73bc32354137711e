package io.sealgate.gateway.access;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * The time between two orders to drop all credentials. Thread-safe.
 *
 * <p>Invariant: a change is counted before it looks at {@code over}, and {@code over} is set before
 * the count is looked at. So a change either sees that the term is over, or is waited for.
 */
final class Term {
  private final AtomicInteger changes = new AtomicInteger();
  private volatile boolean over;

  boolean isOver() {
    return over;
  }

  void end() {
    over = true;
  }

  void addChange() {
    changes.incrementAndGet();
  }

  void removeChange() {
    changes.decrementAndGet();
  }

  boolean isQuiet() {
    return changes.get() == 0;
  }
}
