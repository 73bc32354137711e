package io.sealgate.cli;

import io.sealgate.cli.terminal.CommandFailure;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Gives {@code simulate} its help. The {@code sealgate} script runs it, from the sources. */
@Command(
    name = "simulate",
    description = "Run two gateways through seeded faults, against a model.")
final class SimulateCommand implements Runnable {
  @Option(names = "--seeds", paramLabel = "N", description = "How many to run (default: 100).")
  @Nullable String seeds;

  @Option(names = "--first", paramLabel = "SEED", description = "The first of them (default: 1).")
  @Nullable String first;

  @Option(names = "--jobs", paramLabel = "N", description = "How many run at once (default: 1).")
  @Nullable String jobs;

  @Override
  public void run() {
    throw new CommandFailure("the simulation runs only through ./sealgate in a source folder.");
  }
}
