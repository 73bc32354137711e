package io.sealgate.backends;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import software.amazon.awssdk.http.Abortable;

/**
 * Aborts exchanges that make no headway. A socket's timeout cannot: it does not cover writing, and
 * a byte now and then defeats it. A limit on the whole call would cut off slow links that do work.
 */
final class Watchdog implements AutoCloseable {
  /** An exchange must move this much, or end, within the limit. */
  private static final int HEADWAY_BYTES = 16 << 10;

  private static final int ROUNDS_PER_LIMIT = 10;

  private final long limitNanos;
  private final Set<Watch> waiting = ConcurrentHashMap.newKeySet();
  private final Thread thread;

  Watchdog(Duration limit) {
    limitNanos = limit.toNanos();
    thread = Thread.ofPlatform().daemon().name("s3-backend-watchdog").start(this::patrol);
  }

  Watch watch(Abortable exchange) {
    return new Watch(exchange);
  }

  @Override
  public void close() {
    thread.interrupt();
  }

  private void patrol() {
    try {
      while (true) {
        NANOSECONDS.sleep(limitNanos / ROUNDS_PER_LIMIT);
        waiting.forEach(Watch::abortIfOverdue);
      }
    } catch (InterruptedException e) {
      // Closed.
    }
  }

  /** Counts only the time spent waiting for the server, not that which our own client takes. */
  final class Watch {
    private final Abortable exchange;
    private long allowanceNanos = limitNanos;
    private long movedBytes;
    private volatile long deadlineNanos;
    private volatile boolean stalled;

    private Watch(Abortable exchange) {
      this.exchange = exchange;
    }

    void startWaiting() {
      deadlineNanos = System.nanoTime() + allowanceNanos;
      waiting.add(this);
    }

    void moved(int bytes) {
      movedBytes += bytes;
      if (movedBytes >= HEADWAY_BYTES) {
        movedBytes = 0;
        deadlineNanos = System.nanoTime() + limitNanos;
      }
    }

    void stopWaiting() {
      waiting.remove(this);
      allowanceNanos = deadlineNanos - System.nanoTime();
    }

    boolean stalled() {
      return stalled;
    }

    private void abortIfOverdue() {
      if (System.nanoTime() - deadlineNanos > 0) {
        stalled = true;
        exchange.abort();
      }
    }
  }
}
