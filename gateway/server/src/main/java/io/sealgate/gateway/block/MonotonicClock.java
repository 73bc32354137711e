package io.sealgate.gateway.block;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** The time that leases run on. Setting the date does not move it. */
interface MonotonicClock {
  MonotonicClock SYSTEM =
      new MonotonicClock() {
        @Override
        public long nanos() {
          return System.nanoTime();
        }

        @Override
        public void pause(Duration duration) {
          LockSupport.parkNanos(duration.toNanos());
        }
      };

  /** Only the difference of two readings has a meaning. */
  long nanos();

  /** May return early. */
  void pause(Duration duration);

  default Duration since(long earlierNanos) {
    return Duration.ofNanos(nanos() - earlierNanos);
  }
}
