package io.sealgate.scsi;

/** READ, WRITE, PRE-FETCH and SYNCHRONIZE CACHE (SBC-3). */
final class TransferCommands {
  private final Medium medium;

  TransferCommands(Medium medium) {
    this.medium = medium;
  }

  static boolean forcesUnitAccess(Cdb cdb) {
    return cdb.length() > 6 && cdb.has(1, 0x08);
  }

  Plan read(Cdb cdb) throws CommandFailure {
    Extent extent = medium.transferExtent(cdb);
    return new Plan(
        0,
        extent.transferBytes(),
        request -> {
          if (forcesUnitAccess(cdb)) {
            medium.flushInPassing(request);
          }
          medium.read(request, extent, request.allocateDataIn(extent.transferBytes()));
        });
  }

  /** Given too little data, writes the blocks that it fills; the transport reports the rest. */
  Plan write(Cdb cdb) throws CommandFailure {
    Extent extent = medium.transferExtent(cdb);
    return new Plan(
        extent.transferBytes(),
        request -> {
          medium.write(
              request, extent.filledBy(request.dataOut().readableBytes()), request.dataOut());
          if (forcesUnitAccess(cdb)) {
            medium.force(request);
          }
        });
  }

  /** There is no read cache to fill, which GOOD says; CONDITION MET would say the opposite. */
  Plan preFetch(Cdb cdb) throws CommandFailure {
    medium.extent(cdb.lba(), cdb.count());
    return Plan.of(request -> {});
  }

  /** Flushes the whole disk before it answers, whatever the range and IMMED. */
  Plan synchronizeCache(Cdb cdb) throws CommandFailure {
    medium.extent(cdb.lba(), cdb.count());
    return Plan.of(medium::flush);
  }
}
