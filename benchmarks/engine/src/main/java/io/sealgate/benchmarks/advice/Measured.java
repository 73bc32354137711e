package io.sealgate.benchmarks.advice;

import io.sealgate.advisor.Choice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One load's real figures under every choice. */
final class Measured {
  /** A choice that took this many times as long as the best cannot be the best after all. */
  private static final double OUT_OF_THE_RACE = 1.5;

  private final Map<Choice, List<Runner.Run>> runs = new HashMap<>();

  private Measured() {}

  /** Runs every choice once. The fastest and those asked for then take turns, for more rounds. */
  static Measured of(Runner runner, Set<Choice> closely, int rounds) throws IOException {
    Measured measured = new Measured();
    for (int round = 0; round < rounds; round++) {
      for (Choice choice : Choice.ALL) {
        if (round == 0
            || closely.contains(choice)
            || measured.nanos(choice) < OUT_OF_THE_RACE * measured.leastNanos()) {
          measured.runs.computeIfAbsent(choice, any -> new ArrayList<>()).add(runner.run(choice));
        }
      }
    }
    return measured;
  }

  /** The best, since other programs can only add to a time. */
  long nanos(Choice choice) {
    return runsOf(choice).stream().mapToLong(Runner.Run::cpuNanos).min().orElseThrow();
  }

  /** The median, since a block volume's tree depends on when its upkeep happened to run. */
  long integrityBytes(Choice choice) {
    long[] all = runsOf(choice).stream().mapToLong(Runner.Run::integrityBytes).sorted().toArray();
    return all[all.length / 2];
  }

  long leastNanos() {
    return Choice.ALL.stream().mapToLong(this::nanos).min().orElseThrow();
  }

  long leastIntegrityBytes() {
    return Choice.ALL.stream().mapToLong(this::integrityBytes).min().orElseThrow();
  }

  private List<Runner.Run> runsOf(Choice choice) {
    return runs.getOrDefault(choice, List.of());
  }
}
