package io.sealgate.iscsi;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.sealgate.iscsi.login.Parameters;
import io.sealgate.iscsi.pdu.DataOut;
import io.sealgate.iscsi.pdu.Pdu;
import io.sealgate.iscsi.pdu.Response;
import io.sealgate.iscsi.pdu.ScsiCommand;
import io.sealgate.scsi.Sense;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Gathers one command's data: immediate, unsolicited, and asked for by R2T. Bytes are only ever
 * appended, so a pooled buffer's earlier content cannot reach the disk through a gap.
 */
final class WriteData {
  // The iSCSI conditions of RFC 7143, 11.4.7.2, all under the key ABORTED COMMAND.
  private static final Sense UNEXPECTED_UNSOLICITED_DATA = Sense.of(0x0b, 0x0c, 0x0c);
  private static final Sense INCORRECT_AMOUNT_OF_DATA = Sense.of(0x0b, 0x0c, 0x0d);
  private static final Sense PROTOCOL_SERVICE_CRC_ERROR = Sense.of(0x0b, 0x47, 0x05);

  /** A run of Data-Out PDUs that the initiator owes. */
  private static final class Burst {
    final int transferTag;
    final int endBytes;
    int nextDataSn;

    Burst(int transferTag, int endBytes) {
      this.transferTag = transferTag;
      this.endBytes = endBytes;
    }
  }

  private final Connection connection;
  private final ScsiCommand command;
  private final Deque<Burst> owed = new ArrayDeque<>(0);
  private final int unsolicitedBytes;
  private ByteBuf buffer = Unpooled.EMPTY_BUFFER;
  private int wantedBytes;
  private int receivedBytes;
  private int r2ts;
  private boolean discarding;
  private long owedSinceNanos;
  private @Nullable Sense fault;

  /** Keeps a reference to the immediate data, which is all that most writes need. */
  WriteData(Connection connection, ScsiCommand command, ByteBuf immediate) {
    this.connection = connection;
    this.command = command;
    Parameters parameters = connection.parameters();
    int firstBurstBytes = (int) Math.min(command.offeredBytes(), parameters.firstBurstBytes());
    receivedBytes = immediate.readableBytes();
    if (command.announcesData() && receivedBytes < firstBurstBytes) {
      owe(new Burst(Pdu.NO_TAG, firstBurstBytes));
    }
    unsolicitedBytes = owed.isEmpty() ? receivedBytes : firstBurstBytes;
    wantedBytes = unsolicitedBytes;
    if (receivedBytes > (parameters.immediateData() ? firstBurstBytes : 0)
        || (parameters.initialR2t() && !owed.isEmpty())) {
      fail(UNEXPECTED_UNSOLICITED_DATA);
    } else {
      buffer = immediate.retain();
    }
  }

  /** The most that this holds before {@link #want} is called. */
  int unsolicitedBytes() {
    return unsolicitedBytes;
  }

  /** Sets how much to gather in all. Unsolicited data past that is dropped. */
  void want(int bytes) {
    wantedBytes = bytes;
  }

  /** Sends the R2Ts that are due. */
  void solicit() {
    if (!owed.isEmpty() && owed.getFirst().transferTag == Pdu.NO_TAG) {
      return;
    }
    Parameters parameters = connection.parameters();
    int offset = owed.isEmpty() ? receivedBytes : owed.getLast().endBytes;
    while (offset < wantedBytes && owed.size() < parameters.outstandingR2ts()) {
      int length = Math.min(wantedBytes - offset, parameters.maxBurstBytes());
      int tag = connection.newTransferTag();
      owe(new Burst(tag, offset + length));
      connection.outbox().send(Response.readyToTransfer(command, tag, r2ts++, offset, length));
      offset += length;
    }
  }

  /** Takes a Data-Out, and returns false if it belongs to nothing that the initiator owes. */
  boolean receive(Pdu pdu) {
    DataOut header = DataOut.of(pdu);
    Burst burst = owedWith(header.transferTag());
    if (burst == null) {
      if (header.transferTag() == Pdu.NO_TAG) {
        fail(UNEXPECTED_UNSOLICITED_DATA);
      }
      return false;
    }
    ByteBuf data = pdu.content();
    long endBytes = Integer.toUnsignedLong(header.offsetBytes()) + data.readableBytes();
    boolean endsEarly = header.last() && endBytes < burst.endBytes;
    if (!pdu.isIntact() || header.dataSn() != burst.nextDataSn++) {
      // A wrong DataSN counts as a PDU lost to a digest error (7.9).
      fail(PROTOCOL_SERVICE_CRC_ERROR);
    } else if (!burst.equals(owed.getFirst())
        || header.offsetBytes() != receivedBytes
        || endBytes > burst.endBytes
        || (endsEarly && burst.transferTag != Pdu.NO_TAG)) {
      fail(INCORRECT_AMOUNT_OF_DATA);
    } else {
      append(data);
    }
    if (header.last() || endBytes >= burst.endBytes) {
      owed.remove(burst);
    }
    return true;
  }

  /** Why the data cannot be used, if so. */
  @Nullable Sense fault() {
    return fault;
  }

  /** No status may be sent while this is true (11.4.2). */
  boolean isOwed() {
    return !owed.isEmpty();
  }

  boolean isOwedSince(long nanos) {
    return isOwed() && owedSinceNanos - nanos < 0;
  }

  boolean isComplete() {
    return fault == null && owed.isEmpty() && receivedBytes >= wantedBytes;
  }

  int r2ts() {
    return r2ts;
  }

  /** Hands over the complete data. */
  ByteBuf take() {
    ByteBuf whole = buffer;
    buffer = Unpooled.EMPTY_BUFFER;
    discarding = true;
    return whole.writerIndex(wantedBytes);
  }

  /** Frees what was gathered, and from now on only follows what is owed. */
  void discard() {
    buffer.release();
    buffer = Unpooled.EMPTY_BUFFER;
    discarding = true;
  }

  private void owe(Burst burst) {
    owed.add(burst);
    owedSinceNanos = System.nanoTime();
  }

  private @Nullable Burst owedWith(int transferTag) {
    for (Burst burst : owed) {
      if (burst.transferTag == transferTag) {
        return burst;
      }
    }
    return null;
  }

  private void append(ByteBuf data) {
    int keptBytes = Math.min(data.readableBytes(), wantedBytes - receivedBytes);
    receivedBytes += data.readableBytes();
    if (discarding || keptBytes <= 0) {
      return;
    }
    if (buffer.writableBytes() < keptBytes) {
      ByteBuf larger = connection.allocator().heapBuffer(wantedBytes, wantedBytes);
      larger.writeBytes(buffer, 0, buffer.readableBytes());
      buffer.release();
      buffer = larger;
    }
    buffer.writeBytes(data, 0, keptBytes);
  }

  private void fail(Sense sense) {
    if (fault == null) {
      fault = sense;
    }
    discard();
  }
}
