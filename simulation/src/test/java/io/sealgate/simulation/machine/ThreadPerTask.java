package io.sealgate.simulation.machine;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.TimeUnit;

/** Stands in for every pool. A pooled thread would outlive its node, and serve another. */
public final class ThreadPerTask extends AbstractExecutorService {
  private static final Duration POLL = Duration.ofMillis(1);

  private int running;
  private boolean shutDown;

  @Override
  public void execute(Runnable task) {
    running++;
    Scheduler scheduler = Scheduler.current();
    scheduler.spawn(
        scheduler.runningNode(),
        () -> {
          task.run();
          running--;
        });
  }

  @Override
  public void shutdown() {
    shutDown = true;
  }

  @Override
  public List<Runnable> shutdownNow() {
    shutdown();
    return List.of();
  }

  @Override
  public boolean isShutdown() {
    return shutDown;
  }

  @Override
  public boolean isTerminated() {
    return shutDown && running == 0;
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) {
    Scheduler scheduler = Scheduler.current();
    long startNanos = scheduler.nanos();
    while (!isTerminated() && scheduler.nanos() - startNanos < unit.toNanos(timeout)) {
      scheduler.sleep(POLL);
    }
    return isTerminated();
  }
}
