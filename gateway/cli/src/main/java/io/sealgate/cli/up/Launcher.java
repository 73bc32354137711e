package io.sealgate.cli.up;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.stream.Stream;

/** Programs from util-linux that change one thing about a process and then become its command. */
final class Launcher {
  private Launcher() {}

  /** Returns the prefix if it works on this machine, and otherwise an empty one. */
  static List<String> ifUsable(String... prefix) throws InterruptedException {
    return succeeds(join(List.of(prefix), List.of("true"))) ? List.of(prefix) : List.of();
  }

  static List<String> join(List<String> prefix, List<String> command) {
    return Stream.concat(prefix.stream(), command.stream()).toList();
  }

  static boolean succeeds(List<String> command) throws InterruptedException {
    try {
      ProcessBuilder silent =
          new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(Redirect.DISCARD);
      return silent.start().waitFor() == 0;
    } catch (IOException notInstalled) {
      return false;
    }
  }
}
