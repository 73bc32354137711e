package io.sealgate.scsi;

import io.sealgate.scsi.ReservationState.Reservation;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Persistent reservations as they are saved. Numbers are big-endian.
 *
 * <pre>
 * version (1) = 1, generation (4), APTPL (1), reservation type or 0 (1), registrations (2)
 * for each: key (8), is the sole holder (1), length (2), initiator port in UTF-8
 * </pre>
 */
final class ReservationFormat {
  private static final byte VERSION = 1;

  private ReservationFormat() {}

  static byte[] encode(ReservationState state) {
    int bytes = 9 + state.keys().keySet().stream().mapToInt(port -> 11 + utf8(port).length).sum();
    ByteBuffer out = ByteBuffer.allocate(bytes);
    out.put(VERSION).putInt(state.generation()).put(flag(state.aptpl()));
    out.put(state.reservation().map(held -> held.type().code).orElse(0).byteValue());
    out.putShort((short) state.keys().size());
    state
        .keys()
        .forEach((port, key) -> {
          boolean holds = state.reservation().filter(r -> r.holder().equals(port)).isPresent();
          byte[] name = utf8(port);
          out.putLong(key).put(flag(holds)).putShort((short) name.length).put(name);
        });
    return out.array();
  }

  /**
   * Reads what was saved, if anything.
   *
   * @throws IllegalArgumentException if it cannot be read: serving without would lift a fence
   */
  static ReservationState decode(byte[] saved) {
    if (saved.length == 0) {
      return ReservationState.EMPTY;
    }
    if (saved[0] != VERSION) {
      throw new IllegalArgumentException(
          "the saved reservations have format " + saved[0] + ", which this version cannot read");
    }
    try {
      return decodeBody(ByteBuffer.wrap(saved).position(1));
    } catch (BufferUnderflowException e) {
      throw new IllegalArgumentException("the saved reservations are cut short", e);
    }
  }

  private static ReservationState decodeBody(ByteBuffer in) {
    int generation = in.getInt();
    boolean aptpl = in.get() != 0;
    int typeCode = in.get();
    Map<String, Long> keys = new LinkedHashMap<>();
    String holder = "";
    for (int left = Short.toUnsignedInt(in.getShort()); left > 0; left--) {
      long key = in.getLong();
      boolean holds = in.get() != 0;
      byte[] name = new byte[Short.toUnsignedInt(in.getShort())];
      in.get(name);
      String port = new String(name, StandardCharsets.UTF_8);
      keys.put(port, key);
      holder = holds ? port : holder;
    }
    Optional<ReservationType> type = ReservationType.of(typeCode);
    Optional<Reservation> reservation =
        type.isEmpty() ? Optional.empty() : Optional.of(Reservation.by(holder, type.get()));
    var state = new ReservationState(generation, aptpl, keys, reservation);
    if (in.hasRemaining() || (typeCode != 0 && keys.keySet().stream().noneMatch(state::isHeldBy))) {
      throw new IllegalArgumentException("the saved reservations are malformed");
    }
    return state;
  }

  private static byte flag(boolean value) {
    return (byte) (value ? 1 : 0);
  }

  private static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
