package io.sealgate.iscsi.pdu;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.zip.CRC32C;

/** Lays out responses for the socket. Not thread-safe. */
public final class PduEncoder {
  private final ByteBufAllocator allocator;
  private final Digests digests;
  private final CRC32C crc = new CRC32C();

  public PduEncoder(ByteBufAllocator allocator, Digests digests) {
    this.allocator = allocator;
    this.digests = digests;
  }

  /**
   * Copies a response into a new direct buffer. A socket needs that copy of an array anyway, and
   * this way the buffer that it holds is shared with nothing.
   */
  public ByteBuf encode(Response response, int statSn, int expCmdSn, int maxCmdSn) {
    ByteBuf data = response.data();
    int dataBytes = data.readableBytes();
    int paddedBytes = dataBytes + Pdu.paddingAfter(dataBytes);
    ByteBuf out = allocator.directBuffer(Pdu.HEADER_BYTES + paddedBytes + 2 * Digests.BYTES);
    out.writeBytes(response.header())
        .setMedium(5, dataBytes)
        .setInt(24, response.showsStatSn() ? statSn : 0)
        .setInt(28, expCmdSn)
        .setInt(32, maxCmdSn);
    if (digests.header()) {
      appendDigest(out, Pdu.HEADER_BYTES);
    }
    if (dataBytes > 0) {
      out.writeBytes(data, data.readerIndex(), dataBytes).writeZero(paddedBytes - dataBytes);
      if (digests.data()) {
        appendDigest(out, paddedBytes);
      }
    }
    return out;
  }

  private void appendDigest(ByteBuf out, int coveredBytes) {
    crc.reset();
    crc.update(out.nioBuffer(out.writerIndex() - coveredBytes, coveredBytes));
    out.writeIntLE((int) crc.getValue());
  }
}
