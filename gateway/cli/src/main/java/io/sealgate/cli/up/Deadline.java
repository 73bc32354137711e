package io.sealgate.cli.up;

import java.io.IOException;
import java.time.Duration;

/** A moment on the monotonic clock. */
record Deadline(long nanoTime) {
  static final Duration POLL_INTERVAL = Duration.ofMillis(50);

  /** Something that may come true. */
  interface Condition {
    boolean holds() throws IOException;
  }

  static Deadline after(Duration duration) {
    return new Deadline(System.nanoTime() + duration.toNanos());
  }

  boolean passed() {
    return System.nanoTime() - nanoTime >= 0;
  }

  /** Returns whether the condition came true in time. */
  boolean await(Condition condition) throws IOException, InterruptedException {
    while (!condition.holds()) {
      if (passed()) {
        return false;
      }
      Thread.sleep(POLL_INTERVAL);
    }
    return true;
  }
}
