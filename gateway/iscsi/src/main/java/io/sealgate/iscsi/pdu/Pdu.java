package io.sealgate.iscsi.pdu;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.DefaultByteBufHolder;
import java.nio.ByteBuffer;

/** A PDU from an initiator. Its content is the data segment, backed by one array unless empty. */
public final class Pdu extends DefaultByteBufHolder {
  /** The task tag or transfer tag that stands for none. */
  public static final int NO_TAG = 0xffffffff;

  static final int HEADER_BYTES = 48;

  private final ByteBuffer header;
  private final boolean intact;

  Pdu(byte[] header, ByteBuf data, boolean intact) {
    super(data);
    this.header = ByteBuffer.wrap(header);
    this.intact = intact;
  }

  public Opcode opcode() {
    return Opcode.of(header.get(0) & 0x3f);
  }

  public boolean isImmediate() {
    return (header.get(0) & 0x40) != 0;
  }

  /** False if the data digest did not match. The header can be trusted all the same. */
  public boolean isIntact() {
    return intact;
  }

  public long lun() {
    return header.getLong(8);
  }

  public int taskTag() {
    return header.getInt(16);
  }

  public int cmdSn() {
    return header.getInt(24);
  }

  /** The initiator has received every status before this one. */
  public int expStatSn() {
    return header.getInt(28);
  }

  ByteBuffer header() {
    return header;
  }

  int flags() {
    return header.get(1) & 0xff;
  }

  boolean hasFlag(int mask) {
    return (flags() & mask) != 0;
  }

  static int paddingAfter(int dataBytes) {
    return -dataBytes & 3;
  }
}
