package io.sealgate.scsi;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A disk's persistent reservations at one moment. Immutable.
 *
 * @param aptpl what the last registration asked for; the state is saved either way
 * @param keys each registered initiator port's key, oldest first
 */
record ReservationState(
    int generation, boolean aptpl, Map<String, Long> keys, Optional<Reservation> reservation) {
  static final ReservationState EMPTY = new ReservationState(0, false, Map.of(), Optional.empty());

  /**
   * The one reservation.
   *
   * @param holder a registered port, or empty if all registrants hold it
   */
  record Reservation(ReservationType type, String holder) {
    static Reservation by(String port, ReservationType type) {
      return new Reservation(type, type.isHeldByAllRegistrants() ? "" : port);
    }
  }

  ReservationState {
    keys = Collections.unmodifiableMap(new LinkedHashMap<>(keys));
  }

  /** Zero, which is no valid key, if the port is not registered. */
  long keyOf(String port) {
    return keys.getOrDefault(port, 0L);
  }

  boolean isHeldBy(String port) {
    return keys.containsKey(port)
        && reservation
            .filter(held -> held.type().isHeldByAllRegistrants() || held.holder().equals(port))
            .isPresent();
  }

  /** Whether there is a reservation, and it gives this port full access. */
  boolean admits(String port) {
    return isHeldBy(port)
        || (keys.containsKey(port)
            && reservation.filter(held -> held.type().admitsRegistrants()).isPresent());
  }

  /** The conflict tables of SPC-4 and SBC-3. */
  boolean allows(String port, Access access) {
    if (reservation.isEmpty()) {
      return true;
    }
    return switch (access) {
      case IDENTIFY, ANYONE, STATUS -> true;
      case READ -> reservation.get().type().letsAnyoneRead() || admits(port);
      case CONTROL, WRITE -> admits(port);
    };
  }
}
