package io.sealgate.gateway.rewrite;

import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Throttles, pauses and stops the threads of one job. Thread-safe. A change takes effect on those
 * that are already waiting. Nothing is interrupted, since that would close files under clients.
 */
final class Pace {
  private static final double NANOS_PER_SECOND = 1e9;

  /** How much of the time spent working, or idle, may be made up for. */
  private static final double CREDIT_SECONDS = 0.25;

  private final LongSupplier clockNanos;
  private long bytesPerSecond;
  private boolean paused;
  private boolean stopped;
  private double owedBytes;
  private long paidAtNanos;

  Pace(LongSupplier clockNanos) {
    this.clockNanos = clockNanos;
    this.paidAtNanos = clockNanos.getAsLong();
  }

  /** A rate of 0 lifts the throttle. */
  synchronized void set(long newBytesPerSecond, boolean nowPaused) {
    pay();
    bytesPerSecond = newBytesPerSecond;
    paused = nowPaused;
    notifyAll();
  }

  synchronized void stop() {
    stopped = true;
    notifyAll();
  }

  /** Waits until earlier work is paid for, and charges for this. A pause ends the job. */
  synchronized void take(long bytes) throws StoppedException {
    await(/* throughPause= */ false);
    charge(bytes);
  }

  /** As {@link #take}, but sits out a pause. */
  synchronized void takeThroughPause(long bytes) throws StoppedException {
    await(/* throughPause= */ true);
    charge(bytes);
  }

  /** For work whose size is known only afterwards. */
  synchronized void charge(long bytes) {
    pay();
    owedBytes += bytes;
  }

  /** How long the throttle holds up the next piece of work. */
  synchronized long delayNanos() {
    pay();
    return owedBytes <= 0 ? 0 : (long) Math.ceil(owedBytes / bytesPerSecond * NANOS_PER_SECOND);
  }

  private void await(boolean throughPause) throws StoppedException {
    try {
      while (!stopped && (throughPause || !paused)) {
        long delayNanos = paused ? Long.MAX_VALUE : delayNanos();
        if (delayNanos == 0) {
          return;
        }
        TimeUnit.NANOSECONDS.timedWait(this, delayNanos);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new StoppedException();
  }

  private void pay() {
    long nowNanos = clockNanos.getAsLong();
    double seconds = (nowNanos - paidAtNanos) / NANOS_PER_SECOND;
    paidAtNanos = nowNanos;
    owedBytes =
        bytesPerSecond == 0
            ? 0
            : Math.max(owedBytes - seconds * bytesPerSecond, -CREDIT_SECONDS * bytesPerSecond);
  }
}
