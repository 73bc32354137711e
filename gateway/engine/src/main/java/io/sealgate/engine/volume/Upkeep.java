package io.sealgate.engine.volume;

import io.sealgate.engine.blockmap.Changes;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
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

  /** Keeps a large, damaged volume from being walked without end. */
  private static final int PAUSE_PER_FAILED_WALK = 10;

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
  private boolean failing;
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
  void record(Changes<PendingBlock> phase) throws IOException {
    lastWriteNanos = System.nanoTime();
    writer.foldIf(() -> journal.fullness() >= 2);
    long giveUpAt = System.nanoTime() + LONGEST_WAIT.toNanos();
    while (isPressed() && System.nanoTime() - giveUpAt < 0) {
      wake();
      LockSupport.parkNanos(WAIT_STEP.toNanos());
    }
    journal.record(phase);
    if (journal.fullness() >= 1 || policy.isDue(compactor.storedBytes())) {
      wake();
    }
  }

  boolean isTidy() {
    return !compacting && !journal.hasChanges() && (isPaused() || !isWorthTidying());
  }

  /** Does now what it would do for an idle volume. Returns false if a damaged page stopped it. */
  boolean tidy() throws IOException {
    long lastWrite = lastWriteNanos;
    boolean done = compact(() -> lastWriteNanos == lastWrite);
    garbageLeftBytes = done && lastWriteNanos == lastWrite ? garbageBytes() : 0;
    return done;
  }

  /** For any thread, after a fold. Returns false if a damaged page stopped it. */
  boolean collect() throws IOException {
    return !policy.isWorthCollecting(garbageBytes() - garbageLeftBytes) || tidy();
  }

  /** For any thread. Returns false if damage keeps a blob under a former key. */
  boolean shedFormerKeys() throws IOException {
    return compactor.shedAllBut(journal.layout().policy().key().version());
  }

  private boolean isPressed() {
    return policy.isPressing(compactor.storedBytes())
        && thread.isAlive()
        && !isPaused()
        && !compactor.isAdopting();
  }

  private void repeat() {
    try {
      while (true) {
        journal.checkAttached();
        workOrPause();
        LockSupport.parkNanos(LOOK_EVERY.toNanos());
      }
    } catch (DetachedException e) {
      LOG.debug("Ended a volume's upkeep: {}", e.getMessage());
    } finally {
      journal.detach();
      writer.closeBlob();
      journal.closeBlob();
    }
  }

  private void workOrPause() throws DetachedException {
    try {
      work();
      failing = false;
    } catch (DetachedException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      if (!failing) {
        LOG.warn(
            "Paused a volume's upkeep: {}", e.getMessage(), e instanceof IOException ? null : e);
      }
      failing = true;
      pause(PAUSE_AFTER_FAILURE.toNanos());
      while (isPaused()) {
        LockSupport.parkNanos(LOOK_EVERY.toNanos());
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
    if (policy.isDue(compactor.storedBytes())) {
      // What looks like garbage may be new data that the tree does not know of yet.
      fold();
    }
    garbageLeftBytes = Math.min(garbageLeftBytes, garbageBytes());
    if (idle && !journal.hasChanges() && isWorthTidying()) {
      tidy();
    } else if (policy.isDue(compactor.storedBytes())) {
      compact(() -> false);
    }
  }

  private void fold() throws IOException {
    writer.foldIf(journal::hasChanges);
    lastFoldNanos = System.nanoTime();
  }

  private boolean compact(BooleanSupplier thorough) throws IOException {
    long started = System.nanoTime();
    compacting = true;
    try {
      boolean done = compactor.compact(thorough);
      if (!done) {
        LOG.warn("A page that cannot be verified keeps a volume's space from being freed.");
        long tookNanos = System.nanoTime() - started;
        pause(Math.max(PAUSE_AFTER_DAMAGE.toNanos(), PAUSE_PER_FAILED_WALK * tookNanos));
      }
      return done;
    } finally {
      compacting = false;
    }
  }

  private boolean isWorthTidying() {
    return policy.isWorthTidying(garbageBytes() - garbageLeftBytes);
  }

  private long garbageBytes() {
    return Math.max(0, journal.storedBytes() - policy.liveBytes());
  }

  private void pause(long nanos) {
    pausedUntilNanos = System.nanoTime() + nanos;
  }

  private boolean isPaused() {
    return System.nanoTime() - pausedUntilNanos < 0;
  }

  private static boolean hasPassed(long sinceNanos, Duration time) {
    return System.nanoTime() - sinceNanos >= time.toNanos();
  }
}
