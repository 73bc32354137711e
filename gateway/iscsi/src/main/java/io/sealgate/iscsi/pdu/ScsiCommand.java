package io.sealgate.iscsi.pdu;

import io.sealgate.scsi.Task;
import java.util.Arrays;

/** The header of a SCSI Command (RFC 7143, 11.3). */
public final class ScsiCommand {
  private final Pdu pdu;

  public ScsiCommand(Pdu pdu) {
    this.pdu = pdu;
  }

  public int taskTag() {
    return pdu.taskTag();
  }

  public long lun() {
    return pdu.lun();
  }

  public byte[] cdb() {
    return Arrays.copyOfRange(pdu.header().array(), 32, Pdu.HEADER_BYTES);
  }

  public Task.Attribute attribute() {
    return switch (pdu.flags() & 7) {
      case 2 -> Task.Attribute.ORDERED;
      case 3 -> Task.Attribute.HEAD_OF_QUEUE;
      default -> Task.Attribute.SIMPLE;
    };
  }

  /** Whether Data-Out PDUs follow without an R2T. */
  public boolean announcesData() {
    return writes() && !pdu.hasFlag(0x80);
  }

  /** The Expected Data Transfer Length, whatever its direction. */
  public long expectedBytes() {
    return Integer.toUnsignedLong(pdu.header().getInt(20));
  }

  /** The size of the initiator's data-out buffer. */
  public long offeredBytes() {
    return writes() ? expectedBytes() : 0;
  }

  /** The size of the initiator's data-in buffer. */
  public long acceptedBytes() {
    return pdu.hasFlag(0x40) && !writes() ? expectedBytes() : 0;
  }

  private boolean writes() {
    return pdu.hasFlag(0x20);
  }
}
