package io.sealgate.simulation;

import io.sealgate.simulation.faults.Removal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Runs a range of seeds for {@link Seeds}, in a JVM and on a database of its own. */
final class Job {
  private Job() {}

  public static void main(String[] arguments) throws IOException {
    long from = Long.parseLong(arguments[0]);
    long until = Long.parseLong(arguments[1]);
    boolean showSteps = Boolean.parseBoolean(arguments[2]);
    Path results = Path.of(arguments[3]);
    for (long seed = from; seed < until; seed++) {
      Outcome outcome = Outcome.of(seed, Removal.NOTHING);
      if (showSteps || outcome.failure().isPresent()) {
        System.out.println(outcome.report());
      }
      Files.writeString(results, outcome.summary().line() + "\n", StandardOpenOption.APPEND);
    }
    // The service's threads would keep the JVM alive.
    System.exit(0);
  }
}
