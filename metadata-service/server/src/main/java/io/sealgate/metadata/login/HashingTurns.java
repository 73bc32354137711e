package io.sealgate.metadata.login;

import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Bounds the memory and the threads that passwords take, however many requests arrive. */
@Component
final class HashingTurns {
  static final int AT_ONCE = 2;
  static final int MOST_WAITING = 14;

  private final Semaphore admitted = new Semaphore(AT_ONCE + MOST_WAITING);
  private final Semaphore running = new Semaphore(AT_ONCE, /* fair= */ true);

  /** Waits for a turn, or declines the request at once if too many are waiting. */
  <T> T take(Supplier<T> hashing) {
    if (!admitted.tryAcquire()) {
      throw new RequestException(
          Reason.THROTTLED, "Too many passwords are being checked; try again in a moment.");
    }
    running.acquireUninterruptibly();
    try {
      return hashing.get();
    } finally {
      running.release();
      admitted.release();
    }
  }
}
