package io.sealgate.iscsi.pdu;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * Cuts a stream into {@link Pdu}s. Each data segment is copied once, into an array of its own that
 * can go to the disk as it is. After a {@link MalformedPduException} the next header cannot be
 * found, so the rest of the stream is dropped.
 *
 * <p>Additional header segments are skipped: they serve long and bidirectional commands, which a
 * disk refuses by their first byte.
 */
public final class PduDecoder extends ChannelInboundHandlerAdapter {
  /** The longest data segment during login, and afterwards unless another was declared. */
  public static final int DEFAULT_SEGMENT_BYTES = 8192;

  private static final int LARGEST_EXTRA_HEADER_BYTES = 255 * 4;

  private enum Part {
    HEADER,
    AFTER_HEADER,
    DATA,
    AFTER_DATA,
    STOPPED
  }

  /** All of the current PDU but its data. */
  private final ByteBuffer frame =
      ByteBuffer.allocate(Pdu.HEADER_BYTES + LARGEST_EXTRA_HEADER_BYTES + 3 + 2 * Digests.BYTES)
          .order(ByteOrder.LITTLE_ENDIAN)
          .limit(Pdu.HEADER_BYTES);

  private final CRC32C crc = new CRC32C();
  private Digests digests = Digests.NONE;
  private int largestSegmentBytes = DEFAULT_SEGMENT_BYTES;
  private Part part = Part.HEADER;
  private ByteBuf data = Unpooled.EMPTY_BUFFER;
  private int dataBytes;

  /** Applies what a login agreed on. */
  public void configure(Digests digests, int largestSegmentBytes) throws MalformedPduException {
    if (part != Part.HEADER) {
      throw new MalformedPduException("a PDU began before the login had ended");
    }
    this.digests = digests;
    this.largestSegmentBytes = largestSegmentBytes;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ByteBuf in = (ByteBuf) message;
    try {
      while (part != Part.STOPPED && fillPart(in)) {
        endPart(context);
      }
    } catch (MalformedPduException e) {
      stop();
      context.fireExceptionCaught(e);
    } finally {
      in.release();
    }
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext context) {
    stop();
  }

  /** Returns whether the current part is whole. */
  private boolean fillPart(ByteBuf in) {
    if (part == Part.DATA) {
      int count = Math.min(in.readableBytes(), dataBytes - data.readableBytes());
      if (count > 0) {
        data.writeBytes(in, count);
      }
      return data.readableBytes() == dataBytes;
    }
    int count = Math.min(in.readableBytes(), frame.remaining());
    in.readBytes(frame.array(), frame.position(), count);
    frame.position(frame.position() + count);
    return !frame.hasRemaining();
  }

  private void endPart(ChannelHandlerContext context) throws MalformedPduException {
    switch (part) {
      case HEADER -> {
        int extraBytes = (frame.get(4) & 0xff) * 4;
        expect(Part.AFTER_HEADER, extraBytes + (digests.header() ? Digests.BYTES : 0));
      }
      case AFTER_HEADER -> beginData(context);
      case DATA ->
          expect(
              Part.AFTER_DATA, Pdu.paddingAfter(dataBytes) + (hasDataDigest() ? Digests.BYTES : 0));
      case AFTER_DATA -> emit(context);
      case STOPPED -> {}
    }
  }

  private void expect(Part next, int bytes) {
    part = next;
    frame.limit(frame.limit() + bytes);
  }

  private void beginData(ChannelHandlerContext context) throws MalformedPduException {
    if (digests.header()) {
      crc.reset();
      if (!digestMatches(frame.limit() - Digests.BYTES)) {
        throw new MalformedPduException("a header digest does not match");
      }
    }
    dataBytes = Integer.reverseBytes(frame.getInt(4)) & 0xffffff;
    if (dataBytes > largestSegmentBytes) {
      throw new MalformedPduException(
          "a data segment of %d bytes exceeds the limit of %d"
              .formatted(dataBytes, largestSegmentBytes));
    }
    if (dataBytes > 0) {
      data = context.alloc().heapBuffer(dataBytes, dataBytes);
    }
    part = Part.DATA;
  }

  private void emit(ChannelHandlerContext context) {
    boolean intact = true;
    if (hasDataDigest()) {
      crc.reset();
      crc.update(data.array(), data.arrayOffset(), dataBytes);
      intact = digestMatches(Pdu.paddingAfter(dataBytes));
    }
    Pdu pdu = new Pdu(Arrays.copyOf(frame.array(), Pdu.HEADER_BYTES), data, intact);
    data = Unpooled.EMPTY_BUFFER;
    frame.clear().limit(Pdu.HEADER_BYTES);
    part = Part.HEADER;
    context.fireChannelRead(pdu);
  }

  private boolean hasDataDigest() {
    return digests.data() && dataBytes > 0;
  }

  /** Checks the digest that ends the frame, after adding the bytes just before it to the sum. */
  private boolean digestMatches(int coveredBytes) {
    int digestAt = frame.limit() - Digests.BYTES;
    crc.update(frame.array(), digestAt - coveredBytes, coveredBytes);
    return (int) crc.getValue() == frame.getInt(digestAt);
  }

  private void stop() {
    part = Part.STOPPED;
    data.release();
    data = Unpooled.EMPTY_BUFFER;
  }
}
