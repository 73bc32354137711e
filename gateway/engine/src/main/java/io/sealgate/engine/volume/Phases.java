package io.sealgate.engine.volume;

import static java.util.Objects.requireNonNull;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blockmap.Changes;
import io.sealgate.engine.blockmap.Window;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Gathers changes in a branching phase while the phase before it is being recorded. There is no
 * thread or timer: of those who wait for a phase, the first to find the way clear records it for
 * all. Thread-safe.
 */
final class Phases {
  interface Recorder {
    void record(Changes<byte[]> changes) throws IOException;
  }

  final class Phase {
    private final Condition progress = lock.newCondition();
    private Changes<byte[]> changes = new Changes<>();
    private long firstChangeNanos;
    private boolean ended;
    private @Nullable IOException failure;
  }

  private final Lock lock = new ReentrantLock();
  private final Recorder recorder;
  private final boolean writeBack;
  private final long maxChanges;
  private final AtomicLong discards = new AtomicLong();
  private Phase branching;
  private @Nullable Phase recording;

  Phases(Recorder recorder, boolean writeBack, long maxChanges) {
    this.recorder = recorder;
    this.writeBack = writeBack;
    this.maxChanges = maxChanges;
    this.branching = new Phase();
  }

  /** Rises when changes that could be read here are thrown away. */
  long discards() {
    return discards.get();
  }

  /**
   * Takes over the changes' blocks, which nobody may alter from then on. So a block that is written
   * again while it is being recorded is copied out, never touched.
   *
   * @param discardsBefore as of before the caller read what these changes rest on
   */
  Phase add(Changes<byte[]> changes, long discardsBefore) throws IOException {
    while (true) {
      Phase full;
      lock.lock();
      try {
        checkNoDiscardSince(discardsBefore);
        int count = branching.changes.count();
        // A phase that is being tried again has taken in the one behind it, and can be over the
        // limit.
        boolean bothFull = recording != null && count + recording.changes.count() >= 2 * maxChanges;
        if (count < maxChanges && !bothFull) {
          if (branching.changes.isEmpty()) {
            branching.firstChangeNanos = System.nanoTime();
          }
          branching.changes.addAll(changes);
          return branching;
        }
        full = bothFull ? requireNonNull(recording) : branching;
      } finally {
        lock.unlock();
      }
      await(full);
    }
  }

  void checkNoDiscardSince(long discardsBefore) throws UnavailableException {
    if (discards() != discardsBefore) {
      throw new UnavailableException("a write that this one may rest on has failed");
    }
  }

  void settle(Window<byte[]> window) {
    lock.lock();
    try {
      branching.changes.settle(window, window.from(), window.to());
      if (recording != null) {
        recording.changes.settle(window, window.from(), window.to());
      }
    } finally {
      lock.unlock();
    }
  }

  long nextWritten(long from, long to) {
    lock.lock();
    try {
      long next = branching.changes.nextWritten(from, to);
      return recording == null ? next : recording.changes.nextWritten(from, next);
    } finally {
      lock.unlock();
    }
  }

  /** Whether some change has waited at least this long for its recording to start. */
  boolean hasWaited(Duration time) {
    lock.lock();
    try {
      return !branching.changes.isEmpty()
          && System.nanoTime() - branching.firstChangeNanos >= time.toNanos();
    } finally {
      lock.unlock();
    }
  }

  /** Waits until all changes so far are recorded. */
  void flush() throws IOException {
    Phase last;
    lock.lock();
    try {
      last = branching.changes.isEmpty() ? recording : branching;
    } finally {
      lock.unlock();
    }
    if (last != null) {
      await(last);
    }
  }

  void await(Phase phase) throws IOException {
    if (takeTurn(phase)) {
      IOException failure = new IOException("recording a phase broke off");
      try {
        recorder.record(phase.changes);
        failure = null;
      } catch (IOException e) {
        failure = e;
      } finally {
        finish(phase, failure);
      }
    }
    if (phase.failure != null) {
      throw phase.failure;
    }
  }

  /** Returns false once the phase has ended, or true if it is for the caller to record. */
  private boolean takeTurn(Phase phase) {
    lock.lock();
    try {
      while (!phase.ended && recording != null) {
        phase.progress.awaitUninterruptibly();
      }
      if (phase.ended) {
        return false;
      }
      recording = phase;
      branching = new Phase();
      return true;
    } finally {
      lock.unlock();
    }
  }

  private void finish(Phase phase, @Nullable IOException failure) {
    lock.lock();
    try {
      if (failure != null && writeBack) {
        // These writes were acknowledged, so the next phase tries them again.
        phase.changes.addAll(branching.changes);
        branching.changes = phase.changes;
        branching.firstChangeNanos = phase.firstChangeNanos;
      } else if (failure != null) {
        // A partial write in the next phase may have copied bytes out of this one.
        end(branching, failure);
        branching = new Phase();
        discards.incrementAndGet();
      }
      recording = null;
      end(phase, failure);
      branching.progress.signal();
    } finally {
      lock.unlock();
    }
  }

  private static void end(Phase phase, @Nullable IOException failure) {
    phase.failure = failure;
    phase.ended = true;
    phase.progress.signalAll();
  }
}
