package io.sealgate.workload.costs;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** One small piece of work, and the least CPU time that it has been seen to take. */
final class Step {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /** Long enough that reading the clock does not count, and short enough to escape interrupts. */
  private static final double BATCH_NANOS = 200_000;

  private static final int MOST_IN_BATCH = 1000;

  private final Runnable work;
  private double leastNanos = Double.POSITIVE_INFINITY;

  Step(Runnable work) {
    this.work = work;
  }

  void repeat(int times) {
    for (int i = 0; i < times; i++) {
      work.run();
    }
  }

  /** Times one batch. Returns its time as a share of the least before, or 0 for the first. */
  double time() {
    int times = Math.clamp((long) (BATCH_NANOS / leastNanos), 2, MOST_IN_BATCH);
    // Brings its data into the processor's cache.
    work.run();
    long start = nowNanos();
    repeat(times);
    double nanos = Math.max(1, nowNanos() - start) / (double) times;
    double share = nanos / leastNanos;
    leastNanos = Math.min(leastNanos, nanos);
    return share;
  }

  double nanos() {
    return leastNanos;
  }

  private static long nowNanos() {
    // There is no CPU clock for a virtual thread, nor on every platform.
    long nanos = THREADS.isCurrentThreadCpuTimeSupported() ? THREADS.getCurrentThreadCpuTime() : -1;
    return nanos < 0 ? System.nanoTime() : nanos;
  }
}
