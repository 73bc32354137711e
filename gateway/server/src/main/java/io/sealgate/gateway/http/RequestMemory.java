package io.sealgate.gateway.http;

import com.google.common.primitives.Ints;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The heap that handlers share, in two parts. Thread-safe.
 *
 * <p>A handler runs only while it has a <em>turn</em> at the working memory, and gives that up
 * whenever it waits for its client, so slow clients keep nobody from running. What it cannot put
 * away for such a wait it must <em>hold</em> beforehand. When there is nothing left to hold, the
 * request whose client has been silent for longest makes way.
 */
final class RequestMemory {
  /** Covers the buffers with which an object is sealed, opened or copied. */
  static final int TURN_BYTES = 320 << 10;

  /** A wait for the client. */
  interface Wait {
    void run() throws FaultException;
  }

  private record Silence(long sinceNanos, Runnable displace) {}

  private final int workingBytes;
  private final int holdableBytes;
  private final Semaphore working;
  private final Semaphore holdable;
  private final long patienceNanos;
  private final Set<Claim> holders = ConcurrentHashMap.newKeySet();

  RequestMemory(HttpServer.Memory limits) {
    workingBytes = Ints.saturatedCast(limits.workingBytes());
    holdableBytes = Ints.saturatedCast(limits.heldBytes());
    working = new Semaphore(workingBytes, /* fair= */ true);
    holdable = new Semaphore(holdableBytes, /* fair= */ true);
    patienceNanos = limits.patience().toNanos();
  }

  long usedWorkingBytes() {
    return (long) workingBytes - working.availablePermits();
  }

  long heldBytes() {
    return (long) holdableBytes - holdable.availablePermits();
  }

  /**
   * One request's memory, for its thread. What cannot be had in time is {@link Fault#OVERLOADED}.
   */
  final class Claim implements AutoCloseable {
    private final AtomicReference<@Nullable Silence> silence = new AtomicReference<>();
    private int turnBytes;
    private volatile int heldBytes;

    /**
     * Waits for a turn with this much more than the usual, which lasts until the client is next
     * awaited.
     */
    void takeTurn(long extraBytes) throws FaultException {
      int bytes = (int) Math.min(TURN_BYTES + extraBytes, workingBytes);
      if (bytes > turnBytes) {
        // Those who kept their turns while they waited for larger ones could wait for each other.
        endTurn();
        if (!acquire(working, bytes, patienceNanos)) {
          throw new FaultException(Fault.OVERLOADED);
        }
        turnBytes = bytes;
      }
    }

    /** For memory that is yet to be allocated. Nobody else waits for this request meanwhile. */
    void holdAhead(int bytes) throws FaultException {
      if (!tryHold(bytes, 0)) {
        endTurn();
        hold(bytes);
        resumeTurn();
      }
    }

    /** For memory that the turn has covered so far. It is held until the request ends. */
    void hold(int bytes) throws FaultException {
      long silenceNanos = patienceNanos / 5;
      for (int round = 0; !tryHold(bytes, round == 0 ? 0 : silenceNanos / 2); round++) {
        if (round == 5) {
          throw new FaultException(Fault.OVERLOADED);
        }
        displace(bytes, silenceNanos);
      }
    }

    /** {@code displace} ends the wait, and the request, from any thread. */
    void awaitClient(Wait wait, Runnable displace) throws FaultException {
      endTurn();
      silence.set(new Silence(System.nanoTime(), displace));
      try {
        wait.run();
      } finally {
        silence.set(null);
      }
      resumeTurn();
    }

    @Override
    public void close() {
      endTurn();
      if (heldBytes > 0) {
        holders.remove(this);
        holdable.release(heldBytes);
        heldBytes = 0;
      }
    }

    private boolean tryHold(int wantedBytes, long waitNanos) {
      int before = heldBytes;
      int bytes = Math.min(wantedBytes, holdableBytes - before);
      if (!acquire(holdable, bytes, waitNanos)) {
        return false;
      }
      heldBytes = before + bytes;
      if (bytes > 0) {
        holders.add(this);
      }
      return true;
    }

    /** A request that is under way is not refused. */
    private void resumeTurn() {
      int bytes = Math.min(TURN_BYTES, workingBytes);
      working.acquireUninterruptibly(bytes);
      turnBytes = bytes;
    }

    private void endTurn() {
      working.release(turnBytes);
      turnBytes = 0;
    }
  }

  private void displace(int wantedBytes, long silenceNanos) {
    for (long freedBytes = 0; freedBytes < wantedBytes; ) {
      Claim victim = null;
      Silence longest = null;
      long latestNanos = System.nanoTime() - silenceNanos;
      for (Claim holder : holders) {
        Silence silence = holder.silence.get();
        if (silence != null && silence.sinceNanos() - latestNanos < 0) {
          victim = holder;
          longest = silence;
          latestNanos = silence.sinceNanos();
        }
      }
      if (victim == null || longest == null) {
        return;
      }
      if (victim.silence.compareAndSet(longest, null)) {
        freedBytes += victim.heldBytes;
        longest.displace().run();
      }
    }
  }

  private static boolean acquire(Semaphore pool, int bytes, long waitNanos) {
    try {
      return pool.tryAcquire(bytes, waitNanos, TimeUnit.NANOSECONDS);
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
