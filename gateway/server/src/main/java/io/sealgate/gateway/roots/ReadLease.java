package io.sealgate.gateway.roots;

import com.google.common.collect.Comparators;
import io.sealgate.contract.ReadLeaseRequest;
import io.sealgate.contract.ReadLeaseResponse;
import io.sealgate.engine.UnavailableException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds a lease on one bucket for as long as its objects are read again and again. No thread of its
 * own does that: one reader in many makes the call. Thread-safe.
 */
final class ReadLease {
  /** Below this rate, renewals would cost the service more than the lookups that they spare it. */
  static final int LEAST_REPEATS_A_SECOND = 16;

  /** A lease that is lost has kept a writer waiting, so the next is asked for later and later. */
  static final Duration SHORTEST_REST = Duration.ofSeconds(5);

  static final Duration LONGEST_REST = Duration.ofMinutes(5);

  private static final long SECOND_NANOS = Duration.ofSeconds(1).toNanos();
  private static final Duration PAUSE_WHILE_BUSY = Duration.ofMillis(100);

  /** One token's time. What was looked up after its grant is current whenever it is valid. */
  static final class Tenure {
    private final long token;
    private final long grantedNanos;
    private volatile long expiresNanos;

    private Tenure(long token, long grantedNanos) {
      this.token = token;
      this.grantedNanos = grantedNanos;
      this.expiresNanos = grantedNanos;
    }

    boolean isValidAt(long nanos) {
      return nanos - expiresNanos < 0;
    }
  }

  private final String volume;
  private final RootCache.Service service;
  private final LongSupplier nanos;
  private final AtomicLong nextReturnNanos;
  private final AtomicBoolean asking = new AtomicBoolean();

  // Threads may lose each other's counts, which only delays a lease.
  private int repeats;
  private long countedSinceNanos;
  private boolean wasHot;

  private volatile @Nullable Tenure tenure;
  private volatile long askAtNanos;
  private Duration rest = Duration.ZERO;

  /**
   * A gateway's leases share {@code nextReturnNanos}: when one that was lost may next come back. A
   * writer waits with all of its commits, so many buckets must cost it no more than one.
   */
  ReadLease(
      String volume, RootCache.Service service, LongSupplier nanos, AtomicLong nextReturnNanos) {
    this.nextReturnNanos = nextReturnNanos;
    this.volume = volume;
    this.service = service;
    this.nanos = nanos;
    countedSinceNanos = nanos.getAsLong();
    askAtNanos = countedSinceNanos;
  }

  /** The latest, valid or not. */
  @Nullable Tenure tenure() {
    return tenure;
  }

  /** Counts a read of something that was looked up before, and asks the service if that is due. */
  void countRepeat() {
    long now = nanos.getAsLong();
    if (isHot(now) && now - askAtNanos >= 0 && asking.compareAndSet(false, true)) {
      try {
        if (now - askAtNanos >= 0) {
          ask(now);
        }
      } catch (UnavailableException e) {
        // A lease needs a database that can write, and the lookup that follows does not.
        askAtNanos = nanos.getAsLong() + SHORTEST_REST.toNanos();
      } finally {
        asking.set(false);
      }
    }
  }

  private boolean isHot(long now) {
    long countedNanos = now - countedSinceNanos;
    if (countedNanos >= SECOND_NANOS) {
      wasHot = repeats >= LEAST_REPEATS_A_SECOND && countedNanos < 2 * SECOND_NANOS;
      repeats = 0;
      countedSinceNanos = now;
    }
    return ++repeats >= LEAST_REPEATS_A_SECOND || wasHot;
  }

  private void ask(long askedNanos) throws UnavailableException {
    Tenure held = tenure;
    boolean isReturning = held == null && !rest.isZero();
    if (isReturning && askedNanos - nextReturnNanos.get() < 0) {
      askAtNanos = askedNanos + PAUSE_WHILE_BUSY.toNanos();
      return;
    }
    ReadLeaseRequest.Builder request = ReadLeaseRequest.newBuilder().setVolume(volume);
    if (held != null) {
      request.setToken(held.token);
    }
    ReadLeaseResponse answer = service.hold(request);
    if (answer.hasToken()) {
      long termNanos = Duration.ofMillis(answer.getValidMillis()).toNanos();
      Tenure next = held != null ? held : new Tenure(answer.getToken(), askedNanos);
      next.expiresNanos = askedNanos + termNanos;
      askAtNanos = askedNanos + termNanos / 2;
      tenure = next;
      if (isReturning) {
        nextReturnNanos.set(askedNanos + SHORTEST_REST.toNanos());
      }
    } else {
      tenure = null;
      askAtNanos = askedNanos + (held == null ? PAUSE_WHILE_BUSY : restAfter(held)).toNanos();
    }
  }

  private Duration restAfter(Tenure lost) {
    boolean paidOff = lost.expiresNanos - lost.grantedNanos > rest.toNanos();
    rest = paidOff ? SHORTEST_REST : Comparators.min(rest.multipliedBy(2), LONGEST_REST);
    return rest;
  }
}
