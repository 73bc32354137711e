package io.sealgate.scsi;

import java.nio.ByteBuffer;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Commands about the state of a disk that is always ready and cannot be removed. */
final class UnitCommands {
  private static final int START = 0x01;
  private static final int LOAD_EJECT = 0x02;
  private static final int NO_FLUSH = 0x04;
  private static final int POWER_CONDITION = 0xf0;
  private static final int THIN_AND_READS_ZEROS = 0xc0;

  private final Medium medium;
  private final Reservations reservations;

  UnitCommands(Medium medium, Reservations reservations) {
    this.medium = medium;
    this.reservations = reservations;
  }

  Plan testUnitReady(Cdb cdb) {
    return Plan.of(request -> {});
  }

  /** Sense goes out with each status, so only a unit attention can be waiting here. */
  Plan requestSense(Cdb cdb) {
    return Plan.of(request -> {
      SenseCode senseCode =
          request.addressesDisk()
              ? request.nexus().attentions().take().orElse(SenseCode.NO_SENSE)
              : SenseCode.LOGICAL_UNIT_NOT_SUPPORTED;
      Sense sense =
          cdb.has(1, 0x01)
              ? Sense.descriptor(senseCode, OptionalLong.empty(), OptionalInt.empty())
              : Sense.fixed(senseCode, OptionalLong.empty(), OptionalInt.empty());
      request.reply(ByteBuffer.wrap(sense.toBytes()), cdb.count());
    });
  }

  /** Stopping only flushes: one host that shuts down must not take the disk from the others. */
  Plan startStopUnit(Cdb cdb) throws CommandFailure {
    boolean changesPower = cdb.has(4, POWER_CONDITION);
    if (!changesPower && cdb.has(4, LOAD_EJECT)) {
      throw CommandFailure.invalidCdbField(4);
    }
    return Plan.of(request -> {
      if (changesPower || !cdb.has(4, START)) {
        reservations.check(request.nexus(), Access.CONTROL);
        if (!cdb.has(4, NO_FLUSH)) {
          medium.flushInPassing(request);
        }
      }
    });
  }

  Plan preventAllowMediumRemoval(Cdb cdb) {
    return Plan.of(request -> {
      if (cdb.has(4, 0x03)) {
        reservations.check(request.nexus(), Access.CONTROL);
      }
    });
  }

  Plan readCapacity10(Cdb cdb) {
    return Plan.of(request -> {
      int lastLba = (int) Math.min(medium.blocks() - 1, 0xffff_ffffL);
      request.reply(ByteBuffer.allocate(8).putInt(lastLba).putInt(Extent.BLOCK_BYTES), 8);
    });
  }

  Plan readCapacity16(Cdb cdb) {
    return Plan.of(request ->
        request.reply(
            ByteBuffer.allocate(32)
                .putLong(0, medium.blocks() - 1)
                .putInt(8, Extent.BLOCK_BYTES)
                .put(13, (byte) Integer.numberOfTrailingZeros(medium.blocksPerPhysicalBlock()))
                .put(14, (byte) THIN_AND_READS_ZEROS),
            cdb.count()));
  }

  Plan readDefectData10(Cdb cdb) {
    return emptyDefectList(4, cdb.u8(2), cdb.count());
  }

  Plan readDefectData12(Cdb cdb) {
    return emptyDefectList(8, cdb.u8(1), cdb.count());
  }

  private static Plan emptyDefectList(int headerBytes, int listsAndFormat, long allocationBytes) {
    ByteBuffer header = ByteBuffer.allocate(headerBytes).put(1, (byte) listsAndFormat);
    return Plan.of(request -> request.reply(header, allocationBytes));
  }
}
