package io.sealgate.it;

import io.sealgate.it.harness.Wait;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** A client that makes one change after another, on a thread of its own, until it is closed. */
final class Churn implements AutoCloseable {
  private static final int MAX_CHANGES = 50_000;
  private static final Duration PAUSE = Duration.ofMillis(20);

  /** Returns only once the change is acknowledged, however many attempts that takes. */
  interface Change {
    void make(int number);
  }

  private final AtomicInteger made = new AtomicInteger();
  private final CompletableFuture<Void> running;
  private volatile boolean closed;

  Churn(Change change) {
    running =
        CompletableFuture.runAsync(
            () -> {
              while (!closed && made.get() < MAX_CHANGES) {
                change.make(made.get());
                made.incrementAndGet();
                LockSupport.parkNanos(PAUSE.toNanos());
              }
            },
            task -> Thread.ofPlatform().daemon().start(task));
  }

  void awaitMore(int changes) {
    int target = made.get() + changes;
    Wait.until(changes + " more changes", () -> made.get() >= target || running.isDone());
    running.getNow(null);
  }

  /** Throws whatever a change did. */
  @Override
  public void close() {
    closed = true;
    running.join();
  }
}
