package io.sealgate.engine.volume;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Records a write-back volume's changes before they are five seconds old. */
final class FlushTimer {
  private static final Logger LOG = LoggerFactory.getLogger(FlushTimer.class);
  private static final Duration LOOK_EVERY = Duration.ofMillis(500);
  private static final Duration OLDEST = Duration.ofSeconds(5).minus(LOOK_EVERY);

  private FlushTimer() {}

  /** The thread ends once the journal is detached. */
  static void start(Phases phases, Journal journal) {
    Thread.ofPlatform().name("volume flush").daemon().start(() -> repeat(phases, journal));
  }

  private static void repeat(Phases phases, Journal journal) {
    boolean failing = false;
    while (true) {
      LockSupport.parkNanos(LOOK_EVERY.toNanos());
      try {
        journal.checkAttached();
        if (phases.hasWaited(OLDEST)) {
          phases.flush();
        }
        failing = false;
      } catch (DetachedException e) {
        return;
      } catch (IOException | RuntimeException e) {
        if (!failing) {
          LOG.warn("A volume's cached writes stay in memory for now: {}", e.getMessage());
        }
        failing = true;
      }
    }
  }
}
