package io.sealgate.gateway.http;

import com.google.common.util.concurrent.Uninterruptibles;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.sealgate.threads.WarmThreads;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;

/**
 * The threads that run requests, and the memory that they share. No request waits for another to
 * end.
 */
final class Workers {
  /** Netty gives its own kind of thread a cache of buffers, which is too large for a thousand. */
  private static final int CACHING_THREADS = 64;

  private final ThreadFactory caching = new DefaultThreadFactory("http-worker", true);
  private final ThreadFactory plain =
      Thread.ofPlatform().name("http-worker-", 1).daemon().factory();
  private final Set<Thread> alive = ConcurrentHashMap.newKeySet();
  private final int limit;
  private final Semaphore places;
  private final WarmThreads threads;
  private final Windows windows;
  private final RequestMemory memory;
  private volatile boolean stopped;

  Workers(int limit, HttpServer.Memory limits) {
    this.limit = limit;
    places = new Semaphore(limit);
    windows = new Windows(limits.windowBytes(), this::running);
    memory = new RequestMemory(limits);
    threads = new WarmThreads(limit, Duration.ofMinutes(1), this::newThread);
  }

  private int running() {
    return limit - places.availablePermits();
  }

  private Thread newThread(Runnable work) {
    return (alive.size() < CACHING_THREADS ? caching : plain)
        .newThread(() -> {
          alive.add(Thread.currentThread());
          try {
            work.run();
          } finally {
            alive.remove(Thread.currentThread());
          }
        });
  }

  /** Returns false, at once, if every thread is taken. */
  boolean tryRun(Runnable request) {
    if (stopped || !places.tryAcquire()) {
      return false;
    }
    threads.execute(() -> {
      try {
        request.run();
      } finally {
        places.release();
      }
    });
    return true;
  }

  Windows windows() {
    return windows;
  }

  RequestMemory memory() {
    return memory;
  }

  /** Waits a while for running requests, then interrupts the rest. */
  void stop(Duration patience) {
    stopped = true;
    var unused = Uninterruptibles.tryAcquireUninterruptibly(places, limit, patience);
    alive.forEach(Thread::interrupt);
  }
}
