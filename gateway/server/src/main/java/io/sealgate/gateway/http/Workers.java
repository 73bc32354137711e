package io.sealgate.gateway.http;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The threads that run requests, and the buffer memory that they share. Nothing is queued. */
final class Workers {
  private static final int SHARED_WINDOW_BYTES = 48 << 20;
  private static final int LARGEST_WINDOW_BYTES = 2 << 20;

  private final AtomicInteger running = new AtomicInteger();
  private final ThreadPoolExecutor threads;

  Workers(int limit) {
    threads =
        new ThreadPoolExecutor(
            0,
            limit,
            1,
            TimeUnit.MINUTES,
            new SynchronousQueue<>(),
            new DefaultThreadFactory("http-worker", true));
  }

  /** Returns false, at once, if every thread is taken. */
  boolean tryRun(Runnable request) {
    try {
      threads.execute(() -> {
        running.incrementAndGet();
        try {
          request.run();
        } finally {
          running.decrementAndGet();
        }
      });
      return true;
    } catch (RejectedExecutionException full) {
      return false;
    }
  }

  /** How much one request may hold between socket and handler: less, the more there are. */
  int windowBytes() {
    return Math.min(LARGEST_WINDOW_BYTES, SHARED_WINDOW_BYTES / Math.max(1, running.get()));
  }

  /** Waits a while for running requests, then interrupts the rest. */
  void stop(Duration patience) {
    threads.shutdown();
    try {
      threads.awaitTermination(patience.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    threads.shutdownNow();
  }
}
