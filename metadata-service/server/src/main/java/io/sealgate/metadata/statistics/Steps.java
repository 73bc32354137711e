package io.sealgate.metadata.statistics;

import io.sealgate.metadata.errors.RequestException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Cuts a span that ends now into equal steps, none of which splits a stored period. */
record Steps(Duration span, long stepSeconds) {
  private static final int USUAL_STEPS = 60;
  private static final long[] ROUND_SECONDS = {
    10, 30, 60, 300, 900, 1800, 3600, 3 * 3600, 6 * 3600, 12 * 3600, 86_400
  };

  /**
   * A step is rounded up to a multiple of the periods stored at that age, which bounds their
   * number.
   */
  static Steps of(Duration span, @Nullable Long askedSeconds) {
    long wanted = askedSeconds == null ? usualSeconds(span) : askedSeconds;
    RequestException.check(
        wanted > 0 && wanted <= WorkloadHistory.KEPT.toSeconds(),
        "The step must be from 1 second to " + WorkloadHistory.KEPT.toDays() + " days.");
    long stored = Resolution.reaching(span).seconds();
    return new Steps(span, Math.ceilDiv(wanted, stored) * stored);
  }

  private static long usualSeconds(Duration span) {
    long least = Math.ceilDiv(span.toSeconds(), USUAL_STEPS);
    return LongStream.of(ROUND_SECONDS).filter(step -> step >= least).findFirst().orElse(least);
  }

  long firstStart(long nowEpochSeconds) {
    return Math.floorDiv(nowEpochSeconds - span.toSeconds(), stepSeconds) * stepSeconds;
  }

  /** One period for each step, the last of which is still under way. */
  List<Period> gather(List<Period> oldestFirst, long nowEpochSeconds) {
    long first = firstStart(nowEpochSeconds);
    List<Period> steps = new ArrayList<>();
    for (long start = first; start <= nowEpochSeconds; start += stepSeconds) {
      steps.add(Period.empty(start));
    }
    for (Period period : oldestFirst) {
      int step =
          Math.clamp((period.startEpochSeconds() - first) / stepSeconds, 0, steps.size() - 1);
      steps.set(step, steps.get(step).followedBy(period));
    }
    return steps;
  }
}
