package io.sealgate.cli.up;

import java.io.IOException;

/** What is particular to one of the programs that {@code up} runs. */
interface Service {
  /** Names its pid file and its log. */
  String name();

  /** Names it within a sentence. */
  String title();

  /** Clears what its last process left, and says how to start the next. Called for every start. */
  ProcessBuilder prepare() throws IOException, InterruptedException;

  /** Whether the process started since {@link #prepare} is serving. */
  boolean isReady();

  /** Asks for a clean stop, without waiting for it. */
  default void askToStop(Process process) throws InterruptedException {
    process.destroy();
  }

  /** Ends any processes that its last process left behind. */
  default void sweep() throws IOException, InterruptedException {}
}
