package io.sealgate.cli.up;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.cli.terminal.CommandFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/**
 * Finds what an earlier run left behind. A process is known by what /proc says of it, never by a
 * pid file: pids are reused, and a process may be started an instant before its pid is written.
 */
final class ProcessTable {
  private static final Duration EXIT_LIMIT = Duration.ofSeconds(60);

  /** One process. What cannot be read, because it is gone or someone else's, is empty. */
  record Entry(long pid) {
    String program() {
      return read(pid, "comm").strip();
    }

    List<String> arguments() {
      return List.of(read(pid, "cmdline").split("\0", -1));
    }

    boolean worksIn(Path folder) {
      try {
        return Files.isSameFile(Path.of("/proc/" + pid + "/cwd"), folder);
      } catch (IOException unreadable) {
        return false;
      }
    }
  }

  private ProcessTable() {}

  /** A zombie is not running, once its last thread has ended and so let go of files and ports. */
  static boolean isRunning(long pid) {
    String status = read(pid, "status");
    return !status.isEmpty()
        && !(status.contains("\nState:\tZ") && status.contains("\nThreads:\t1\n"));
  }

  /** Kills every matching process and waits until they are gone. Each of ours survives a crash. */
  static void kill(Predicate<Entry> ours) throws IOException, InterruptedException {
    Deadline deadline = Deadline.after(EXIT_LIMIT);
    // Repeated, because PostgreSQL may start another process while we look.
    for (List<ProcessHandle> found = find(ours); !found.isEmpty(); found = find(ours)) {
      found.forEach(ProcessHandle::destroyForcibly);
      for (ProcessHandle process : found) {
        if (!deadline.await(() -> !isRunning(process.pid()))) {
          throw new CommandFailure(
              "process " + process.pid() + " still uses the data folder, and cannot be ended.");
        }
      }
    }
  }

  private static List<ProcessHandle> find(Predicate<Entry> ours) {
    return ProcessHandle.allProcesses()
        .filter(process -> ours.test(new Entry(process.pid())) && isRunning(process.pid()))
        .toList();
  }

  private static String read(long pid, String file) {
    try {
      return new String(Files.readAllBytes(Path.of("/proc/" + pid, file)), UTF_8);
    } catch (IOException unreadable) {
      return "";
    }
  }
}
