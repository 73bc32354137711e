package io.sealgate.cli;

import io.sealgate.cli.terminal.CommandFailure;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Gives {@code test} its help. The {@code sealgate} script runs it, since it needs the sources. */
@Command(name = "test", description = "Run the checks and the tests.")
final class TestCommand implements Runnable {
  @Option(names = "--full", description = "Run the slowest tests too.")
  boolean full;

  @Parameters(paramLabel = "MAVEN_ARGUMENT", description = "Passed on to Maven.")
  List<String> mavenArguments = List.of();

  @Override
  public void run() {
    throw new CommandFailure("the tests run only through ./sealgate in a source folder.");
  }
}
