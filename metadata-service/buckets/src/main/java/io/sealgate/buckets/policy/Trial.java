package io.sealgate.buckets.policy;

import java.util.List;

/**
 * One judgement: the request's facts, and a bound on the work that its texts and a policy's can
 * cause.
 */
final class Trial {
  /** The bound was reached. */
  static final class TooCostly extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private static final int MOST_STEPS = 1_000_000;

  private final Facts facts;
  private int steps;

  Trial(Facts facts) {
    this.facts = facts;
  }

  List<String> of(ConditionKey.Named key) {
    return facts.of(key);
  }

  void spend(int count) {
    steps += count;
    if (steps > MOST_STEPS) {
      throw new TooCostly();
    }
  }
}
