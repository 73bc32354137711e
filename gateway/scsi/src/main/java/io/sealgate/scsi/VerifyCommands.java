package io.sealgate.scsi;

import static io.sealgate.scsi.Extent.BLOCK_BYTES;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.buffer.Unpooled;

/** VERIFY and WRITE AND VERIFY (SBC-3). Both read the blocks, so the device checks their seals. */
final class VerifyCommands {
  private static final int NO_COMPARISON = 0;
  private static final int COMPARE_ALL = 1;
  private static final int COMPARE_EACH_TO_ONE_BLOCK = 3;

  private final Medium medium;

  VerifyCommands(Medium medium) {
    this.medium = medium;
  }

  Plan verify(Cdb cdb) throws CommandFailure {
    Extent extent = medium.transferExtent(cdb);
    int dataOutBytes =
        switch (byteCheck(cdb)) {
          case NO_COMPARISON -> 0;
          case COMPARE_ALL -> extent.transferBytes();
          case COMPARE_EACH_TO_ONE_BLOCK -> Math.min(BLOCK_BYTES, extent.transferBytes());
          default -> throw CommandFailure.invalidCdbField(1);
        };
    return new Plan(
        dataOutBytes,
        request -> {
          if (request.dataOut().readableBytes() < dataOutBytes) {
            throw CommandFailure.invalidCdbField(cdb.countIndex());
          }
          medium.flushInPassing(request);
          check(request, extent, request.dataOut());
        });
  }

  Plan writeAndVerify(Cdb cdb) throws CommandFailure {
    Extent asked = medium.transferExtent(cdb);
    return new Plan(
        asked.transferBytes(),
        request -> {
          ByteBuf data = request.dataOut();
          Extent extent = asked.filledBy(data.readableBytes());
          medium.write(request, extent, data);
          medium.force(request);
          check(request, extent, byteCheck(cdb) == COMPARE_ALL ? data : Unpooled.EMPTY_BUFFER);
        });
  }

  /** Reads an extent and, unless {@code expected} is empty, compares it to that, repeated. */
  private void check(Request request, Extent extent, ByteBuf expected) throws CommandFailure {
    ByteBuf stored = PooledByteBufAllocator.DEFAULT.heapBuffer(extent.transferBytes());
    try {
      medium.read(request, extent, stored);
      int period = expected.readableBytes();
      for (int at = 0; period > 0 && at < stored.readableBytes(); at += period) {
        int length = Math.min(period, stored.readableBytes() - at);
        int mismatch =
            stored
                .nioBuffer(at, length)
                .mismatch(expected.nioBuffer(expected.readerIndex(), length));
        if (mismatch >= 0) {
          throw CommandFailure.at(SenseCode.MISCOMPARE_DURING_VERIFY_OPERATION, at + mismatch);
        }
      }
    } finally {
      stored.release();
    }
  }

  private static int byteCheck(Cdb cdb) {
    return (cdb.u8(1) >> 1) & 3;
  }
}
