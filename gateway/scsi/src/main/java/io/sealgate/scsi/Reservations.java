package io.sealgate.scsi;

import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Who may use the disk: its persistent reservations, and the older RESERVE, which belongs to one
 * login and is not saved. Each kind excludes the other (SPC-4, with CRH set).
 */
final class Reservations {
  /** One service action of PERSISTENT RESERVE OUT. */
  interface Rule {
    void apply(ReservationChange change) throws CommandFailure;
  }

  private final ReservationStore store;
  private final StorageCalls calls;

  /** Held across a save, so only worker threads take it. */
  private final ReentrantLock changing = new ReentrantLock();

  private volatile ReservationState state;
  private volatile @Nullable DiskNexus reserver;
  private long reservesTaken;

  Reservations(ReservationStore store, StorageCalls calls) {
    this.store = store;
    this.calls = calls;
    this.state = ReservationFormat.decode(store.initial());
  }

  void check(DiskNexus nexus, Access access) throws CommandFailure {
    DiskNexus owner = reserver;
    boolean passesReserve =
        owner == null
            || owner.equals(nexus)
            || access == Access.IDENTIFY
            || access == Access.ANYONE;
    if (!passesReserve || !state.allows(nexus.port(), access)) {
      throw CommandFailure.reservationConflict();
    }
  }

  /** The persistent state, which nobody may see or change during a RESERVE. */
  ReservationState persistent() throws CommandFailure {
    if (reserver != null) {
      throw CommandFailure.reservationConflict();
    }
    return state;
  }

  /**
   * Applies a rule, saves the result, and only then lets it take effect.
   *
   * @param then runs before any other change can, and must not block
   */
  <T> T change(Request request, Rule rule, Function<ReservationChange, T> then)
      throws CommandFailure {
    changing.lock();
    try {
      request.checkNotAborted();
      var change = new ReservationChange(persistent(), request.nexus().port());
      rule.apply(change);
      ReservationState result = change.result();
      if (!result.equals(state)) {
        byte[] saved = ReservationFormat.encode(result);
        if (saved.length > ReservationStore.MAX_BYTES) {
          throw CommandFailure.of(SenseCode.INSUFFICIENT_REGISTRATION_RESOURCES);
        }
        calls.run(request, () -> store.save(saved));
        state = result;
      }
      return then.apply(change);
    } finally {
      changing.unlock();
    }
  }

  /** RESERVE(6) and RESERVE(10). */
  void reserve(Request request) throws CommandFailure {
    changing.lock();
    try {
      if (!isOverruled(request.nexus())) {
        take(request);
      }
    } finally {
      changing.unlock();
    }
  }

  /** RELEASE(6) and RELEASE(10). From any but the holder, they do nothing. */
  void release(Request request) throws CommandFailure {
    if (!isOverruled(request.nexus())) {
      dropReserveOf(request.nexus());
    }
  }

  synchronized void dropReserveOf(DiskNexus nexus) {
    if (nexus.equals(reserver)) {
      reserver = null;
    }
  }

  synchronized long reservesTaken() {
    return reservesTaken;
  }

  /** Leaves a RESERVE that was taken since {@link #reservesTaken()} gave that number. */
  synchronized void dropReserve(long number) {
    if (number == reservesTaken) {
      reserver = null;
    }
  }

  /** A reset aborts first and drops second, so a RESERVE that it aborts cannot outlast it. */
  private synchronized void take(Request request) throws CommandFailure {
    request.checkNotAborted();
    check(request.nexus(), Access.STATUS);
    reserver = request.nexus();
    reservesTaken++;
  }

  /** While any port is registered, RESERVE and RELEASE either conflict or do nothing. */
  private boolean isOverruled(DiskNexus nexus) throws CommandFailure {
    ReservationState now = state;
    if (now.keys().isEmpty()) {
      return false;
    }
    if (!now.admits(nexus.port())) {
      throw CommandFailure.reservationConflict();
    }
    return true;
  }
}
