package io.sealgate.threads;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A bounded pool of threads, for jobs that may take microseconds or block for seconds. It
 * interrupts none.
 *
 * <p>The JDK's pools wake a thread for each job. Here one thread at a time is on its way, and calls
 * the next only if jobs are still waiting when it has taken its own. So a few warm threads drain a
 * burst of quick reads, while writes that block each get a thread. They are platform threads, since
 * on Java 21 a virtual one that blocks inside {@code synchronized} keeps its carrier.
 *
 * <p>Invariant: while a job waits, a thread is on its way or none can be had. Callers bound the
 * queue.
 */
public final class WarmThreads implements Executor {
  private static final Logger LOG = LoggerFactory.getLogger(WarmThreads.class);

  private final int maxThreads;
  private final Duration keepAlive;
  private final ThreadFactory factory;
  private final ReentrantLock lock = new ReentrantLock();
  private final Queue<Runnable> jobs = new ArrayDeque<>();

  /** The last to fall idle comes first. */
  private final Deque<Worker> idle = new ArrayDeque<>();

  private int threads;
  private @Nullable Worker onItsWay;

  public WarmThreads(int maxThreads, Duration keepAlive, ThreadFactory factory) {
    this.factory = factory;
    this.maxThreads = maxThreads;
    this.keepAlive = keepAlive;
  }

  @Override
  public void execute(Runnable job) {
    lock.lock();
    try {
      jobs.add(job);
      callWorker();
    } finally {
      lock.unlock();
    }
  }

  private void callWorker() {
    if (onItsWay != null || jobs.isEmpty()) {
      return;
    }
    if (!idle.isEmpty()) {
      onItsWay = idle.removeFirst();
      onItsWay.called.signal();
    } else if (threads < maxThreads) {
      var worker = new Worker();
      try {
        factory.newThread(worker).start();
      } catch (OutOfMemoryError e) {
        LOG.error("No further thread can be started; jobs wait for the {} others", threads, e);
        return;
      }
      threads++;
      onItsWay = worker;
    }
  }

  private final class Worker implements Runnable {
    private final Condition called = lock.newCondition();

    @Override
    public void run() {
      for (Runnable job = next(); job != null; job = next()) {
        try {
          job.run();
        } catch (RuntimeException | Error e) {
          LOG.error("A job could not be ended properly", e);
        }
      }
    }

    /** Null when the thread has been idle long enough to end. */
    private @Nullable Runnable next() {
      lock.lock();
      try {
        do {
          if (equals(onItsWay)) {
            onItsWay = null;
          }
          Runnable job = jobs.poll();
          if (job != null) {
            callWorker();
            return job;
          }
        } while (awaitCall());
        threads--;
        return null;
      } finally {
        lock.unlock();
      }
    }

    private boolean awaitCall() {
      idle.addFirst(this);
      try {
        for (long left = keepAlive.toNanos(); left > 0 && !equals(onItsWay); ) {
          left = called.awaitNanos(left);
        }
      } catch (InterruptedException e) {
        // The flag stays clear, or it would reach the next job's calls.
        LOG.debug("An idle thread was interrupted, and ends unless it is called", e);
      }
      return equals(onItsWay) || !idle.remove(this);
    }
  }
}
