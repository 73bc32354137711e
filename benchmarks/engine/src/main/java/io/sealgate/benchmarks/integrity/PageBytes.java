package io.sealgate.benchmarks.integrity;

import io.sealgate.engine.index.PageMeter;
import java.util.concurrent.atomic.LongAdder;

/** Adds up the index pages and deltas that the engine says it used. Thread-safe. */
final class PageBytes implements PageMeter {
  private final LongAdder moved = new LongAdder();
  private final LongAdder cached = new LongAdder();

  @Override
  public void count(Traffic traffic, int storedBytes) {
    (traffic == Traffic.FROM_MEMORY ? cached : moved).add(storedBytes);
  }

  /** Written to, or read from, untrusted storage: the paper's integrity bandwidth. */
  long moved() {
    return moved.sum();
  }

  /** What would have been moved with no cache. */
  long used() {
    return moved.sum() + cached.sum();
  }
}
