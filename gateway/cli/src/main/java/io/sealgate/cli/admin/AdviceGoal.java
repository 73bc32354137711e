package io.sealgate.cli.admin;

import java.util.Locale;
import picocli.CommandLine.Option;

/** The option that {@code volume advise} and {@code analyze} share. */
final class AdviceGoal {
  private enum Goal {
    SPEED,
    SPACE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Option(
      names = "--goal",
      paramLabel = "GOAL",
      description = "speed (the engine's time; the default) or space (integrity bytes).")
  private Goal goal = Goal.SPEED;

  String label() {
    return goal.toString();
  }
}
