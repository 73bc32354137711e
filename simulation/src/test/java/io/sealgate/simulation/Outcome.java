package io.sealgate.simulation;

import com.google.common.base.Throwables;
import io.sealgate.simulation.deployment.World;
import io.sealgate.simulation.faults.Removal;
import io.sealgate.simulation.model.Chronicle;
import java.util.Optional;

/** How one seed went. */
record Outcome(long seed, Chronicle chronicle, Optional<Throwable> failure) {
  static Outcome of(long seed, Removal removal) {
    removal.enforce();
    World world = World.begin(seed);
    try {
      new Simulation(world).run();
      return new Outcome(seed, world.chronicle(), Optional.empty());
    } catch (RuntimeException | AssertionError e) {
      return new Outcome(seed, world.chronicle(), Optional.of(e));
    }
  }

  Summary summary() {
    return new Summary(seed, failure.isPresent(), chronicle.counts());
  }

  /** Its steps, how it failed, and how to run it again. */
  String report() {
    return "%s\n%s\nRepeat it with: ./sealgate simulate --first %d --seeds 1"
        .formatted(
            chronicle.steps(),
            failure
                .map(
                    cause -> "Seed " + seed + " failed: " + Throwables.getStackTraceAsString(cause))
                .orElse("Seed " + seed + " passed."),
            seed);
  }
}
