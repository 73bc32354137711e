package io.sealgate.cli.up;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.cli.terminal.StopSignal;
import io.sealgate.cli.terminal.Terminal;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Starts the services, keeps them running and stops them, all on the calling thread. */
final class Supervisor implements AutoCloseable {
  // Each needs those after it to finish its work.
  private static final List<String> STOP_ORDER =
      List.of(Gateway.NAME, MetadataService.NAME, Postgres.NAME);
  private static final Duration START_LIMIT = Duration.ofMinutes(10);
  private static final Duration UNSETTLED_AFTER_LOSS = Duration.ofSeconds(30);
  private static final Duration WATCH_INTERVAL = Duration.ofMillis(200);

  private final DataFolder folder;
  private final FolderLock lock;
  private final StopSignal signal;
  private final Terminal terminal;
  private final List<String> ownSession;
  private final Map<String, Child> children = new HashMap<>();

  /** A step whose failure, such as a full disk, must not end the services that still run. */
  private interface Chore {
    void run() throws IOException, InterruptedException;
  }

  Supervisor(DataFolder folder, FolderLock lock, StopSignal signal, Terminal terminal)
      throws InterruptedException {
    this.folder = folder;
    this.lock = lock;
    this.signal = signal;
    this.terminal = terminal;
    // Ctrl-C goes to a whole process group. Outside ours, the services stop in order, not at once.
    this.ownSession = Launcher.ifUsable("setsid");
  }

  void start(Service service) throws IOException, InterruptedException {
    Child child = new Child(service, ownSession, folder, terminal);
    children.put(service.name(), child);
    child.start();
  }

  /** Returns false if told to stop meanwhile. Fails if any service that was started has ended. */
  boolean awaitReady(List<Service> services) throws InterruptedException {
    Deadline deadline = Deadline.after(START_LIMIT);
    while (!toldToStop()) {
      // A service that fails takes down those that need it, so look for the cause from the bottom.
      inStopOrder().reversed().forEach(child -> child.checkFirstStart(deadline));
      if (services.stream()
          .allMatch(s -> Objects.requireNonNull(children.get(s.name())).isServing())) {
        return true;
      }
      Thread.sleep(Deadline.POLL_INTERVAL);
    }
    return false;
  }

  /** Restarts whichever service ends, until told to stop. */
  void keepRunning() throws InterruptedException {
    boolean wasWhole = true;
    Instant lostAt = Instant.EPOCH;
    while (!toldToStop()) {
      for (Child child : inStopOrder().reversed()) {
        attempt(child::tend);
      }
      boolean whole = children.values().stream().allMatch(Child::isServing);
      if (whole != wasWhole) {
        lostAt = whole ? lostAt : Instant.now();
        Instant until = whole ? lostAt.plus(UNSETTLED_AFTER_LOSS) : Instant.MAX;
        attempt(() -> lock.unsettledUntil(until));
        wasWhole = whole;
      }
      Thread.sleep(WATCH_INTERVAL);
    }
    terminal.notice(
        signal.received() ? "Stopping." : "Stopping: another 'sealgate up' takes over.");
  }

  @Override
  public void close() throws InterruptedException {
    attempt(() -> lock.unsettledUntil(Instant.MAX));
    for (Child child : inStopOrder()) {
      attempt(child::stop);
    }
  }

  private boolean toldToStop() {
    return signal.received() || lock.handOverRequested();
  }

  private List<Child> inStopOrder() {
    return STOP_ORDER.stream().map(children::get).filter(Objects::nonNull).toList();
  }

  private void attempt(Chore chore) throws InterruptedException {
    try {
      chore.run();
    } catch (IOException e) {
      terminal.notice("warning: " + new CommandFailure("cannot use the data folder", e).sentence());
    } catch (CommandFailure e) {
      terminal.notice("warning: " + e.sentence());
    }
  }
}
