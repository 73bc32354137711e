package io.sealgate.scsi;

import static io.sealgate.scsi.Extent.BLOCK_BYTES;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.sealgate.buffers.WipingAllocator;

/** VERIFY and WRITE AND VERIFY (SBC-3). Both read the blocks, so the device checks their seals. */
final class VerifyCommands {
  private static final int NO_COMPARISON = 0;
  private static final int COMPARE_ALL = 1;
  private static final int COMPARE_EACH_TO_ONE_BLOCK = 3;

  /** What is read here goes to no initiator, so no transport's budget bounds it. */
  private static final int PIECE_BLOCKS = 256;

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
    ByteBuf stored =
        WipingAllocator.DEFAULT.heapBuffer(
            Math.min(extent.transferBytes(), PIECE_BLOCKS * BLOCK_BYTES));
    try {
      for (int done = 0; done < extent.blocks(); done += PIECE_BLOCKS) {
        Extent piece =
            new Extent(extent.lba() + done, Math.min(PIECE_BLOCKS, extent.blocks() - done));
        medium.read(request, piece, stored.clear());
        if (expected.isReadable()) {
          compare(stored, done * BLOCK_BYTES, expected);
        }
      }
    } finally {
      stored.release();
    }
  }

  private static void compare(ByteBuf piece, int offset, ByteBuf expected) throws CommandFailure {
    for (int at = 0; at < piece.readableBytes(); at += BLOCK_BYTES) {
      int from = expected.readerIndex() + (offset + at) % expected.readableBytes();
      int mismatch =
          piece.nioBuffer(at, BLOCK_BYTES).mismatch(expected.nioBuffer(from, BLOCK_BYTES));
      if (mismatch >= 0) {
        throw CommandFailure.at(
            SenseCode.MISCOMPARE_DURING_VERIFY_OPERATION, offset + at + mismatch);
      }
    }
  }

  private static int byteCheck(Cdb cdb) {
    return (cdb.u8(1) >> 1) & 3;
  }
}
