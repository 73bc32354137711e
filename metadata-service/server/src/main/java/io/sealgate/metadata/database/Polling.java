package io.sealgate.metadata.database;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for what another replica, or a gateway, will write to the database. */
public final class Polling {
  private static final Duration PAUSE = Duration.ofMillis(50);

  private Polling() {}

  /** Returns false if the time ran out. Call it outside any transaction. */
  public static boolean until(Duration patience, BooleanSupplier condition) {
    return until(patience, PAUSE, condition);
  }

  /** For a condition that costs little to check. */
  public static boolean until(Duration patience, Duration pause, BooleanSupplier condition) {
    long startNanos = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - startNanos >= patience.toNanos()) {
        return false;
      }
      Uninterruptibles.sleepUninterruptibly(pause);
    }
    return true;
  }
}
