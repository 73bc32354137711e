package io.sealgate.metadata.statistics;

import java.time.Duration;
import java.util.List;

/** Periods of one length, and how long they are kept before they merge into the next. */
record Resolution(long seconds, Duration kept) {
  /** Each length divides the next, and periods start at multiples of theirs since 1970. */
  static final List<Resolution> ALL =
      List.of(
          new Resolution(10, Duration.ofHours(1)),
          new Resolution(300, Duration.ofDays(2)),
          new Resolution(3600, Duration.ofDays(30)),
          new Resolution(86_400, Duration.ofDays(400)));

  static final Resolution FINEST = ALL.getFirst();
  static final Resolution COARSEST = ALL.getLast();

  /** The finest that reaches so far back. */
  static Resolution reaching(Duration age) {
    return ALL.stream().filter(one -> one.kept.compareTo(age) >= 0).findFirst().orElse(COARSEST);
  }

  long startOf(long epochSeconds) {
    return epochSeconds - Math.floorMod(epochSeconds, seconds);
  }
}
