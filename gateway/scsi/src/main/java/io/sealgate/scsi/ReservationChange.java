package io.sealgate.scsi;

import io.sealgate.scsi.ReservationState.Reservation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What one PERSISTENT RESERVE OUT does, by the rules of SPC-4. It works on a copy of the state, so
 * nothing happens until the result is saved.
 */
final class ReservationChange {
  private static final int SERVICE_ACTION_KEY_INDEX = 8;

  private final ReservationState before;
  private final String port;
  private final Map<String, Long> keys;
  private final Map<String, SenseCode> attentions = new HashMap<>();
  private final Set<String> preempted = new HashSet<>();
  private @Nullable Reservation reservation;
  private int generation;
  private boolean aptpl;

  /** Starts a change that {@code port} asks for. */
  ReservationChange(ReservationState before, String port) {
    this.before = before;
    this.port = port;
    this.keys = new LinkedHashMap<>(before.keys());
    this.reservation = before.reservation().orElse(null);
    this.generation = before.generation();
    this.aptpl = before.aptpl();
  }

  ReservationState result() {
    return new ReservationState(generation, aptpl, keys, Optional.ofNullable(reservation));
  }

  /** What to tell other ports. */
  Map<String, SenseCode> attentions() {
    return attentions;
  }

  /** The ports whose key a preemption named. */
  Set<String> preempted() {
    return preempted;
  }

  void register(long key, long newKey, boolean aptpl) throws CommandFailure {
    if (key != before.keyOf(port)) {
      throw CommandFailure.reservationConflict();
    }
    registerIgnoringKey(newKey, aptpl);
  }

  /** A new key of zero unregisters. */
  void registerIgnoringKey(long newKey, boolean aptpl) {
    generation++;
    if (newKey != 0) {
      keys.put(port, newKey);
    } else if (keys.remove(port) == null) {
      return;
    } else if (reservation != null && (keys.isEmpty() || reservation.holder().equals(port))) {
      end(reservation);
    }
    this.aptpl = aptpl;
  }

  void reserve(long key, ReservationType type) throws CommandFailure {
    requireRegistered(key);
    if (reservation == null) {
      reservation = Reservation.by(port, type);
    } else if (!before.isHeldBy(port) || reservation.type() != type) {
      throw CommandFailure.reservationConflict();
    }
  }

  void release(long key, int scopeAndType) throws CommandFailure {
    requireRegistered(key);
    if (reservation == null || !before.isHeldBy(port)) {
      return;
    }
    if (reservation.type().code != scopeAndType) {
      throw CommandFailure.of(SenseCode.INVALID_RELEASE_OF_PERSISTENT_RESERVATION);
    }
    end(reservation);
  }

  void clear(long key) throws CommandFailure {
    requireRegistered(key);
    generation++;
    tellOtherRegistrants(SenseCode.RESERVATIONS_PREEMPTED);
    keys.clear();
    reservation = null;
  }

  /** Removes the registrations with a key and, if that names the holder, takes the reservation. */
  void preempt(long key, long victimKey, int scopeAndType) throws CommandFailure {
    requireRegistered(key);
    generation++;
    if (key == victimKey) {
      preempted.add(port);
    }
    Reservation held = reservation;
    // No port is the sole holder of an all-registrants reservation, and its key counts as zero.
    if (held != null && before.keyOf(held.holder()) == victimKey) {
      ReservationType type = type(scopeAndType);
      removeOthers(other -> victimKey == 0 || other == victimKey);
      reservation = Reservation.by(port, type);
      if (type != held.type()) {
        tellOtherRegistrants(SenseCode.RESERVATIONS_RELEASED);
      }
      return;
    }
    if (victimKey == 0) {
      throw CommandFailure.invalidParameter(SERVICE_ACTION_KEY_INDEX);
    }
    if (!keys.containsValue(victimKey)) {
      throw CommandFailure.reservationConflict();
    }
    removeOthers(other -> other == victimKey);
    if (key == victimKey) {
      keys.remove(port);
    }
    if (keys.isEmpty()) {
      reservation = null;
    }
  }

  /** The only scope is the logical unit, which is zero. */
  static ReservationType type(int scopeAndType) throws CommandFailure {
    return ReservationType.of(scopeAndType).orElseThrow(() -> CommandFailure.invalidCdbField(2));
  }

  private void requireRegistered(long key) throws CommandFailure {
    if (key == 0 || key != before.keyOf(port)) {
      throw CommandFailure.reservationConflict();
    }
  }

  private void end(Reservation held) {
    if (held.type().admitsRegistrants()) {
      tellOtherRegistrants(SenseCode.RESERVATIONS_RELEASED);
    }
    reservation = null;
  }

  private void removeOthers(LongPredicate withKey) {
    before
        .keys()
        .forEach((other, key) -> {
          if (!other.equals(port) && withKey.test(key)) {
            keys.remove(other);
            preempted.add(other);
            attentions.put(other, SenseCode.REGISTRATIONS_PREEMPTED);
          }
        });
  }

  private void tellOtherRegistrants(SenseCode senseCode) {
    for (String other : keys.keySet()) {
      if (!other.equals(port)) {
        attentions.put(other, senseCode);
      }
    }
  }
}
