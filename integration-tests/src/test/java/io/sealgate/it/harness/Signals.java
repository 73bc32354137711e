package io.sealgate.it.harness;

import java.util.ArrayList;
import java.util.List;

/** Sends the signals that Java cannot. */
public final class Signals {
  private Signals() {}

  /** A process that has ended meanwhile is no error. */
  public static void send(String signal, List<ProcessHandle> targets) {
    List<String> words = new ArrayList<>(List.of("sh", "-c", "kill -s \"$0\" \"$@\"", signal));
    targets.stream()
        .filter(ProcessHandle::isAlive)
        .forEach(target -> words.add(Long.toString(target.pid())));
    Command.run(System.getenv(), words);
  }
}
