package io.sealgate.engine.index;

/** Hears of the pages and deltas that one volume's requests and upkeep use. Thread-safe. */
public interface PageMeter {
  PageMeter NONE = (traffic, storedBytes) -> {};

  /** Where a page came from, or that it is new. */
  enum Traffic {
    FROM_MEMORY,
    FROM_INDEX,
    FROM_BACKEND,
    WRITTEN
  }

  void count(Traffic traffic, int storedBytes);
}
