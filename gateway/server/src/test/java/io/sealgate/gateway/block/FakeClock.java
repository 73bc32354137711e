package io.sealgate.gateway.block;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Moves only when it is told to, or when the thread that made it pauses. */
final class FakeClock implements MonotonicClock {
  private final Thread owner = Thread.currentThread();

  /** Close to the wrap, which comparing two readings directly would get wrong. */
  private final AtomicLong nanos = new AtomicLong(Long.MAX_VALUE - Duration.ofSeconds(2).toNanos());

  void advance(Duration duration) {
    nanos.addAndGet(duration.toNanos());
  }

  @Override
  public long nanos() {
    return nanos.get();
  }

  @Override
  public void pause(Duration duration) {
    if (Thread.currentThread().equals(owner)) {
      advance(duration);
    }
    SYSTEM.pause(duration);
  }
}
