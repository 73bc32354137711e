package io.sealgate.engine.volume;

import io.sealgate.engine.blockmap.Changes;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides when a volume's journal is folded and its space compacted, and does it on a thread. */
final class Upkeep {
  private static final Logger LOG = LoggerFactory.getLogger(Upkeep.class);
  private static final Duration LOOK_EVERY = Duration.ofMillis(250);
  private static final Duration IDLE_AFTER = Duration.ofSeconds(2);

  /** These two keep the operator's figures fresh, without a fold for every stray write. */
  private static final Duration IDLE_FOLD_EVERY = Duration.ofSeconds(10);

  private static final Duration BUSY_FOLD_EVERY = Duration.ofSeconds(60);

  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(2);
  private static final Duration PAUSE_AFTER_DAMAGE = Duration.ofSeconds(30);

  /** Writes are slowed for compaction's sake, but never so far that a host gives up. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(2);

  private static final Duration WAIT_STEP = Duration.ofMillis(2);

  private final Journal journal;
  private final TreeWriter writer;
  private final Compactor compactor;
  private final SpacePolicy policy;
  private final Thread thread;
  private volatile long lastWriteNanos = System.nanoTime();
  private volatile long pausedUntilNanos = System.nanoTime();
  private volatile long garbageLeftBytes;
  private volatile boolean compacting;
  private long lastFoldNanos = System.nanoTime();

  Upkeep(Journal journal, TreeWriter writer, Compactor compactor, SpacePolicy policy) {
    this.journal = journal;
    this.writer = writer;
    this.compactor = compactor;
    this.policy = policy;
    this.thread = Thread.ofPlatform().name("volume upkeep").daemon().unstarted(this::repeat);
  }

  void start() {
    thread.start();
  }

  /** Has the thread look now. Once the journal is detached, it closes the open blobs and ends. */
  void wake() {
    LockSupport.unpark(thread);
  }

  /** Records a phase, after holding it back if upkeep has fallen behind. */
  void record(Changes<byte[]> phase) throws IOException {
    writer.foldIf(() -> journal.fullness() >= 2);
    long giveUpAt = System.nanoTime() + LONGEST_WAIT.toNanos();
    while (isPressed() && System.nanoTime() - giveUpAt < 0) {
      wake();
      LockSupport.parkNanos(WAIT_STEP.toNanos());
    }
    journal.record(phase);
    lastWriteNanos = System.nanoTime();
    if (journal.fullness() >= 1 || policy.isDue(journal.storedBytes())) {
      wake();
    }
  }

  boolean isTidy() {
    return !compacting && !journal.hasChanges() && (isPaused() || !isWorthTidying());
  }

  /** Does now what it would do for an idle volume. Returns false if damage hindered it. */
  boolean tidy() throws IOException {
    boolean unhindered = compact(true);
    garbageLeftBytes = garbageBytes();
    return unhindered;
  }

  private boolean isPressed() {
    return thread.isAlive() && !isPaused() && policy.isPressing(journal.storedBytes());
  }

  private void repeat() {
    boolean failing = false;
    while (true) {
      try {
        journal.checkAttached();
        work();
        failing = false;
        LockSupport.parkNanos(LOOK_EVERY.toNanos());
      } catch (DetachedException e) {
        writer.closeBlob();
        journal.closeBlob();
        return;
      } catch (IOException | RuntimeException e) {
        if (!failing) {
          LOG.warn(
              "Paused a volume's upkeep: {}", e.getMessage(), e instanceof IOException ? null : e);
        }
        failing = true;
        pause(PAUSE_AFTER_FAILURE);
        while (isPaused()) {
          LockSupport.parkNanos(LOOK_EVERY.toNanos());
        }
      }
    }
  }

  private void work() throws IOException {
    boolean idle = hasPassed(lastWriteNanos, IDLE_AFTER);
    if (journal.hasChanges()
        && hasPassed(lastFoldNanos, idle ? IDLE_FOLD_EVERY : BUSY_FOLD_EVERY)) {
      fold();
    }
    writer.foldIfDue();
    if (isPaused()) {
      return;
    }
    if (policy.isDue(journal.storedBytes())) {
      // What looks like garbage may be new data that the tree does not know of yet.
      fold();
    }
    garbageLeftBytes = Math.min(garbageLeftBytes, garbageBytes());
    if (idle && !journal.hasChanges() && isWorthTidying()) {
      pauseIfHindered(tidy());
    } else if (policy.isDue(journal.storedBytes())) {
      pauseIfHindered(compact(false) || !policy.isDue(journal.storedBytes()));
    }
  }

  private void fold() throws IOException {
    writer.foldIf(journal::hasChanges);
    lastFoldNanos = System.nanoTime();
  }

  private boolean compact(boolean thorough) throws IOException {
    compacting = true;
    try {
      return compactor.compact(thorough);
    } finally {
      compacting = false;
    }
  }

  private void pauseIfHindered(boolean unhindered) {
    if (!unhindered) {
      LOG.warn("Damaged data keeps some of a volume's space from being freed.");
      garbageLeftBytes = 0;
      pause(PAUSE_AFTER_DAMAGE);
    }
  }

  private boolean isWorthTidying() {
    return policy.isWorthTidying(garbageBytes() - garbageLeftBytes);
  }

  private long garbageBytes() {
    return Math.max(0, journal.storedBytes() - policy.liveBytes());
  }

  private void pause(Duration time) {
    pausedUntilNanos = System.nanoTime() + time.toNanos();
  }

  private boolean isPaused() {
    return System.nanoTime() - pausedUntilNanos < 0;
  }

  private static boolean hasPassed(long sinceNanos, Duration time) {
    return System.nanoTime() - sinceNanos >= time.toNanos();
  }
}
