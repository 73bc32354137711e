package io.sealgate.engine.volume;

import static java.util.Objects.requireNonNull;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blockmap.Changes;
import io.sealgate.engine.blockmap.Window;
import io.sealgate.engine.seal.BlockSize;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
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
    void record(Changes<PendingBlock> changes) throws IOException;
  }

  final class Phase {
    private final Condition progress = lock.newCondition();
    private Changes<PendingBlock> changes = new Changes<>();
    private long firstChangeNanos;
    private boolean ended;
    private @Nullable IOException failure;
    private long blockBytes;

    /** A trim counts as a small block. */
    private long weightBytes() {
      return blockBytes + (long) (changes.count() - changes.blocks().size()) * BlockSize.MIN_BYTES;
    }

    private void takeIn(Changes<PendingBlock> newer) {
      newer.blocks().values().forEach(block -> blockBytes += block.lengthBytes());
      changes.addAll(
          newer,
          displaced -> {
            blockBytes -= displaced.lengthBytes();
            displaced.release();
          });
    }
  }

  private final Lock lock = new ReentrantLock();
  private final Recorder recorder;
  private final boolean writeBack;
  private final long usualMaxBytes;
  private final WriteMemory.Account memory;
  private final AtomicLong discards = new AtomicLong();
  private Phase branching;
  private @Nullable Phase recording;
  private boolean closed;

  Phases(Recorder recorder, boolean writeBack, long usualMaxBytes, WriteMemory.Account memory) {
    this.recorder = recorder;
    this.writeBack = writeBack;
    this.usualMaxBytes = usualMaxBytes;
    this.memory = memory;
    this.branching = new Phase();
  }

  /** Rises when changes that could be read here are thrown away. */
  long discards() {
    return discards.get();
  }

  /**
   * Takes over the holds on the changes' blocks, unless it fails. A block that is written again
   * while it is being recorded is a new one in the next phase.
   *
   * @param discardsBefore as of before the caller read what these changes rest on
   */
  Phase add(Changes<PendingBlock> changes, long discardsBefore) throws IOException {
    while (true) {
      Phase full;
      lock.lock();
      try {
        checkNoDiscardSince(discardsBefore);
        checkOpen();
        long bytes = branching.weightBytes();
        long maxBytes = memory.phaseLimitBytes(usualMaxBytes);
        // A phase that is being tried again has taken in the one behind it, and may be overfull.
        boolean bothFull = recording != null && bytes + recording.weightBytes() >= 2 * maxBytes;
        if (bytes < maxBytes && !bothFull) {
          if (branching.changes.isEmpty()) {
            branching.firstChangeNanos = System.nanoTime();
          }
          branching.takeIn(changes);
          account();
          return branching;
        }
        full = bothFull ? requireNonNull(recording) : branching;
      } finally {
        lock.unlock();
      }
      await(full);
    }
  }

  /** Records a write-back phase now if the engine has no memory left to let it wait. */
  void makeRoom(Phase phase) throws IOException {
    if (memory.isExhausted()) {
      try {
        await(phase);
      } catch (UnavailableException e) {
        // The write is in the cache all the same. The next one finds the phase full, and fails.
      }
    }
  }

  private void account() {
    memory.phasesHold(branching.weightBytes() + (recording == null ? 0 : recording.weightBytes()));
  }

  private void checkOpen() throws DetachedException {
    if (closed) {
      throw new DetachedException("the volume is no longer attached");
    }
  }

  void checkNoDiscardSince(long discardsBefore) throws UnavailableException {
    if (discards() != discardsBefore) {
      throw new UnavailableException("a write that this one may rest on has failed");
    }
  }

  /** Settles all the windows at one moment. The caller must release each block found. */
  void settleAndHold(List<Window<PendingBlock>> windows) throws DetachedException {
    lock.lock();
    try {
      checkOpen();
      for (Window<PendingBlock> window : windows) {
        branching.changes.settle(window, window.from(), window.to());
        if (recording != null) {
          recording.changes.settle(window, window.from(), window.to());
        }
        window.forEach(PendingBlock::hold);
      }
    } finally {
      lock.unlock();
    }
  }

  /** Lets go of every block that waits. Whoever waits for a phase learns of it from the journal. */
  void close() {
    lock.lock();
    try {
      if (!closed) {
        closed = true;
        branching.changes.blocks().values().forEach(PendingBlock::release);
        if (recording != null) {
          recording.changes.blocks().values().forEach(PendingBlock::release);
        }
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
      // A close throws changes away, so finding none would then prove nothing.
      checkOpen();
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
      if (failure != null && writeBack && !closed) {
        // These writes were acknowledged, so the next phase tries them again.
        phase.takeIn(branching.changes);
        branching.blockBytes = phase.blockBytes;
        branching.changes = phase.changes;
        branching.firstChangeNanos = phase.firstChangeNanos;
      } else if (failure != null) {
        // A partial write in the next phase may have copied bytes out of this one.
        end(branching, failure);
        branching = new Phase();
        discards.incrementAndGet();
      }
      recording = null;
      account();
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
