package io.sealgate.advisor;

import java.util.Locale;

/** What the advice is to make least. */
public enum Goal {
  /** The engine's time. */
  SPEED,
  /** Integrity bytes. */
  SPACE;

  public static Goal named(String label) {
    for (Goal goal : values()) {
      if (goal.label().equals(label)) {
        return goal;
      }
    }
    throw new IllegalArgumentException("the goal is speed or space, not " + label);
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  double costOf(Prediction prediction) {
    return this == SPEED ? prediction.engineSeconds() : prediction.integrityBytes();
  }
}
