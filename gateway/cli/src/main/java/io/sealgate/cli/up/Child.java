package io.sealgate.cli.up;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One service's process, from its first start through every restart. Used by one thread. */
final class Child {
  private static final Duration STOP_LIMIT = Duration.ofSeconds(30);
  private static final Duration FIRST_BACK_OFF = Duration.ofMillis(500);
  private static final Duration LONGEST_BACK_OFF = Duration.ofSeconds(30);
  private static final Duration STABLE_AFTER = Duration.ofSeconds(30);

  private enum State {
    STARTING,
    SERVING,
    AWAITING_RESTART
  }

  private final Service service;
  private final List<String> launcher;
  private final Terminal terminal;
  private final Path pidFile;
  private final LogFile log;

  // Its standard input stays open, and closes if up is killed: that tells the service to stop.
  private @Nullable Process process;
  private State state = State.STARTING;
  private Duration backOff = FIRST_BACK_OFF;
  private Deadline restartAt = Deadline.after(Duration.ZERO);
  private Deadline stableAt = Deadline.after(STABLE_AFTER);

  Child(Service service, List<String> launcher, DataFolder folder, Terminal terminal) {
    this.service = service;
    this.launcher = launcher;
    this.terminal = terminal;
    this.pidFile = folder.pidFile(service.name());
    this.log = new LogFile(folder, service.name());
  }

  void start() throws IOException, InterruptedException {
    service.sweep();
    ProcessBuilder builder = service.prepare();
    process = log.start(builder.command(Launcher.join(launcher, builder.command())));
    state = State.STARTING;
    PrivateFiles.replace(pidFile, process.pid() + "\n");
  }

  boolean isServing() {
    return state == State.SERVING;
  }

  /** During the first start, when an exit is final. */
  void checkFirstStart(Deadline deadline) {
    if (process != null && !process.isAlive()) {
      throw new CommandFailure(log.explainExit(service.title(), process.exitValue()));
    }
    if (state == State.STARTING && service.isReady()) {
      becomeServing();
    } else if (state == State.STARTING && deadline.passed()) {
      throw new CommandFailure(service.title() + " did not become ready; see " + log.path() + ".");
    }
  }

  /** Takes the next step, if one is due, towards a running service with a log of bounded size. */
  void tend() throws IOException, InterruptedException {
    if (state == State.AWAITING_RESTART) {
      if (restartAt.passed()) {
        // Set first, so that a start that throws is tried again later, not at once.
        scheduleRestart();
        start();
      }
    } else if (process != null && !process.isAlive()) {
      if (state == State.SERVING && stableAt.passed()) {
        backOff = FIRST_BACK_OFF;
      }
      String why = log.explainExit(service.title(), process.exitValue());
      terminal.notice("warning: " + why + " Restarting " + service.title() + ".");
      state = State.AWAITING_RESTART;
      restartAt = Deadline.after(backOff);
    } else if (state == State.STARTING && service.isReady()) {
      becomeServing();
      terminal.notice("Restarted " + service.title() + ".");
    }
    log.rotateIfLarge();
  }

  /** Returns once the process is gone. */
  void stop() throws IOException, InterruptedException {
    if (process != null && process.isAlive()) {
      service.askToStop(process);
      if (!process.waitFor(STOP_LIMIT.toSeconds(), TimeUnit.SECONDS)) {
        terminal.notice("Killing " + service.title() + ", which did not stop when asked.");
        process.destroyForcibly().waitFor();
      }
    }
    service.sweep();
  }

  private void becomeServing() {
    state = State.SERVING;
    stableAt = Deadline.after(STABLE_AFTER);
  }

  private void scheduleRestart() {
    Duration doubled = backOff.multipliedBy(2);
    backOff = doubled.compareTo(LONGEST_BACK_OFF) < 0 ? doubled : LONGEST_BACK_OFF;
    restartAt = Deadline.after(backOff);
  }
}
