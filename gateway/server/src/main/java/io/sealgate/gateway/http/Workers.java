package io.sealgate.gateway.http;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The threads that run requests, and the memory that they share. No request waits for a thread. */
final class Workers {
  /** Netty gives its own kind of thread a cache of buffers, which is too large for a thousand. */
  private static final int CACHING_THREADS = 64;

  private final AtomicInteger running = new AtomicInteger();
  private final ThreadFactory caching = new DefaultThreadFactory("http-worker", true);
  private final ThreadFactory plain =
      Thread.ofPlatform().name("http-worker-", 1).daemon().factory();
  private final ThreadPoolExecutor threads;
  private final Windows windows;
  private final RequestMemory memory;

  Workers(int limit, HttpServer.Memory limits) {
    windows = new Windows(limits.windowBytes(), running::get);
    memory = new RequestMemory(limits);
    threads =
        new ThreadPoolExecutor(
            0, limit, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), this::newThread);
  }

  private Thread newThread(Runnable work) {
    return (threads.getPoolSize() < CACHING_THREADS ? caching : plain).newThread(work);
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

  Windows windows() {
    return windows;
  }

  RequestMemory memory() {
    return memory;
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
