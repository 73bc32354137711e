package io.sealgate.scsi;

import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;

/** COMPARE AND WRITE and ORWRITE (SBC-3): no other change comes between their read and write. */
final class AtomicCommands {
  static final int MAX_COMPARE_AND_WRITE_BLOCKS = 255;

  private static final int BLOCK_COUNT_INDEX = 13;
  private static final int EQUAL = -1;

  private final Medium medium;

  AtomicCommands(Medium medium) {
    this.medium = medium;
  }

  Plan compareAndWrite(Cdb cdb) throws CommandFailure {
    Extent extent = medium.extent(cdb.lba(), cdb.u8(BLOCK_COUNT_INDEX));
    int length = extent.transferBytes();
    return new Plan(
        2 * length,
        request -> {
          request.requireDataOut(2 * length, BLOCK_COUNT_INDEX);
          ByteBuf data = request.dataOut().slice();
          var mismatch = new AtomicInteger(EQUAL);
          medium.update(
              request,
              extent,
              content -> {
                mismatch.set(
                    ByteBuffer.wrap(content, 0, length).mismatch(data.nioBuffer(0, length)));
                if (mismatch.get() != EQUAL) {
                  return false;
                }
                data.getBytes(length, content, 0, length);
                return true;
              });
          if (mismatch.get() != EQUAL) {
            throw CommandFailure.at(SenseCode.MISCOMPARE_DURING_VERIFY_OPERATION, mismatch.get());
          }
          forceIfAsked(cdb, request);
        });
  }

  Plan orWrite(Cdb cdb) throws CommandFailure {
    Extent asked = medium.transferExtent(cdb);
    return new Plan(
        asked.transferBytes(),
        request -> {
          ByteBuf data = request.dataOut().slice();
          Extent extent = asked.filledBy(data.readableBytes());
          int length = extent.transferBytes();
          medium.update(
              request,
              extent,
              content -> {
                for (int i = 0; i < length; i++) {
                  content[i] |= data.getByte(i);
                }
                return true;
              });
          forceIfAsked(cdb, request);
        });
  }

  /** Sent again after BUSY, a COMPARE AND WRITE would miscompare with its own data. */
  private void forceIfAsked(Cdb cdb, Request request) throws CommandFailure {
    if (TransferCommands.forcesUnitAccess(cdb)) {
      medium.forceUnrepeatable(request);
    }
  }
}
