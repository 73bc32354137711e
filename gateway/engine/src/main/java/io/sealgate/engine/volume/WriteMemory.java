package io.sealgate.engine.volume;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The heap that all of an engine's volumes hold in phases and journals. While under half of it is
 * used, each has its usual limits. Then they get equal shares, and once all of it is used, next to
 * nothing: so they record and fold sooner, and nobody waits for another volume. Thread-safe.
 */
public final class WriteMemory {
  private static final int BYTES_PER_CHANGE = 170;
  private static final long SMALLEST_PHASE_BYTES = 256 << 10;
  private static final long SMALLEST_JOURNAL_CHANGES = 256;

  private final long capacityBytes;
  private final AtomicLong usedBytes = new AtomicLong();
  private final AtomicInteger holders = new AtomicInteger();

  public WriteMemory(long capacityBytes) {
    this.capacityBytes = capacityBytes;
  }

  public static WriteMemory unlimited() {
    return new WriteMemory(Long.MAX_VALUE);
  }

  public long usedBytes() {
    return usedBytes.get();
  }

  /** One volume's part. It need not be closed unless it has been told of some use. */
  final class Account {
    private long phaseBytes;
    private long journalBytes;
    private boolean closed;

    /** Two phases are held at once, which leaves a third of the share for the journal. */
    long phaseLimitBytes(long usual) {
      return Math.min(usual, Math.max(SMALLEST_PHASE_BYTES, shareBytes() / 3));
    }

    /** A journal grows to twice its limit. */
    int journalLimit(int usual) {
      return (int)
          Math.min(
              usual, Math.max(SMALLEST_JOURNAL_CHANGES, shareBytes() / 3 / 2 / BYTES_PER_CHANGE));
    }

    boolean isExhausted() {
      return usedBytes.get() >= capacityBytes;
    }

    synchronized void phasesHold(long bytes) {
      hold(bytes, journalBytes);
    }

    synchronized void journalHolds(int changes) {
      hold(phaseBytes, (long) changes * BYTES_PER_CHANGE);
    }

    synchronized void close() {
      hold(0, 0);
      closed = true;
    }

    private void hold(long inPhases, long inJournal) {
      if (!closed) {
        long before = phaseBytes + journalBytes;
        usedBytes.addAndGet(inPhases + inJournal - before);
        holders.addAndGet(Long.signum(inPhases + inJournal) - Long.signum(before));
        phaseBytes = inPhases;
        journalBytes = inJournal;
      }
    }

    private long shareBytes() {
      if (usedBytes.get() < capacityBytes / 2) {
        return Long.MAX_VALUE;
      }
      return isExhausted() ? 0 : capacityBytes / Math.max(1, holders.get());
    }
  }
}
