package io.sealgate.iscsi;

import io.netty.buffer.ByteBuf;
import io.sealgate.iscsi.pdu.Response;
import io.sealgate.iscsi.pdu.ScsiCommand;
import io.sealgate.scsi.Outcome;

/** Cuts a command's outcome into Data-In PDUs and a status. It only borrows the outcome's data. */
final class CommandReply {
  private final Connection connection;
  private final int taskTag;
  private final Outcome outcome;
  private final int r2ts;
  private final int dataBytes;
  private final long residualBytes;
  private int sentBytes;
  private int dataSn;
  private boolean statusIsSent;

  /** The residual goes by {@code dataOutBytes}, which the command asked for, unless that is 0. */
  CommandReply(
      Connection connection, ScsiCommand command, Outcome outcome, int dataOutBytes, int r2ts) {
    this.connection = connection;
    this.outcome = outcome;
    this.r2ts = r2ts;
    taskTag = command.taskTag();
    int dataInBytes = outcome.dataIn().readableBytes();
    dataBytes = (int) Math.min(dataInBytes, command.acceptedBytes());
    if (dataOutBytes > 0) {
      residualBytes = command.offeredBytes() - dataOutBytes;
    } else if (dataInBytes > 0) {
      residualBytes = command.acceptedBytes() - dataInBytes;
    } else {
      residualBytes = command.expectedBytes();
    }
  }

  boolean hasNext() {
    return !statusIsSent;
  }

  Response next() {
    if (sentBytes == dataBytes) {
      statusIsSent = true;
      return Response.status(
          taskTag, outcome.status(), outcome.sense(), residualBytes, dataSn + r2ts);
    }
    int offset = sentBytes;
    int burstBytes = connection.parameters().maxBurstBytes();
    int burstEnd = Math.min(dataBytes, (offset / burstBytes + 1) * burstBytes);
    sentBytes = Math.min(burstEnd, offset + connection.sendSegmentBytes());
    ByteBuf all = outcome.dataIn();
    ByteBuf part = all.slice(all.readerIndex() + offset, sentBytes - offset);
    statusIsSent = sentBytes == dataBytes && outcome.status() == Outcome.GOOD;
    return statusIsSent
        ? Response.lastDataIn(taskTag, dataSn++, offset, part, residualBytes)
        : Response.dataIn(taskTag, dataSn++, offset, part, sentBytes == burstEnd);
  }
}
