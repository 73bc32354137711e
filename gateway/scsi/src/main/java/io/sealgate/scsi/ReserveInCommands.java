package io.sealgate.scsi;

import io.sealgate.scsi.ReservationState.Reservation;
import java.nio.ByteBuffer;
import java.util.function.Function;

/** PERSISTENT RESERVE IN (SPC-4). */
final class ReserveInCommands {
  private static final int HEADER_BYTES = 8;
  private static final int STATUS_BYTES = 24;

  private final Reservations reservations;

  ReserveInCommands(Reservations reservations) {
    this.reservations = reservations;
  }

  Plan readKeys(Cdb cdb) {
    return report(
        cdb,
        state -> {
          ByteBuffer data = header(state, state.keys().size() * Long.BYTES);
          state.keys().values().forEach(data::putLong);
          return data;
        });
  }

  Plan readReservation(Cdb cdb) {
    return report(
        cdb,
        state -> {
          if (state.reservation().isEmpty()) {
            return header(state, 0);
          }
          Reservation held = state.reservation().get();
          return header(state, 16)
              .putLong(state.keyOf(held.holder()))
              .put(21, (byte) held.type().code);
        });
  }

  Plan reportCapabilities(Cdb cdb) {
    return report(
        cdb,
        state ->
            ByteBuffer.allocate(8)
                .putShort((short) 8)
                .put((byte) 0x15) // CRH, ATP_C, PTPL_C
                .put((byte) (0xb0 | (state.aptpl() ? 1 : 0))) // TMV, ALLOW COMMANDS 011b, PTPL_A
                .putShort((short) 0xea01)); // all six types
  }

  Plan readFullStatus(Cdb cdb) {
    return report(cdb, ReserveInCommands::fullStatus);
  }

  private static ByteBuffer fullStatus(ReservationState state) {
    int listBytes =
        state.keys().keySet().stream()
            .mapToInt(port -> STATUS_BYTES + transportId(port).length)
            .sum();
    ByteBuffer data = header(state, listBytes);
    for (String port : state.keys().keySet()) {
      boolean holds = state.isHeldBy(port);
      byte[] id = transportId(port);
      data.putLong(state.keyOf(port)).putInt(0).put((byte) (holds ? 1 : 0));
      data.put((byte) (holds ? state.reservation().orElseThrow().type().code : 0)).putInt(0);
      data.putShort(VitalProductData.RELATIVE_TARGET_PORT).putInt(id.length).put(id);
    }
    return data;
  }

  /** The iSCSI form that includes the ISID. */
  private static byte[] transportId(String port) {
    byte[] name = VitalProductData.paddedName(port);
    int length = Math.max(20, name.length);
    return ByteBuffer.allocate(4 + length)
        .put(0, (byte) 0x45)
        .putShort(2, (short) length)
        .put(4, name)
        .array();
  }

  private static ByteBuffer header(ReservationState state, int listBytes) {
    return ByteBuffer.allocate(HEADER_BYTES + listBytes)
        .putInt(state.generation())
        .putInt(listBytes);
  }

  private Plan report(Cdb cdb, Function<ReservationState, ByteBuffer> content) {
    return Plan.of(request -> request.reply(content.apply(reservations.persistent()), cdb.count()));
  }
}
