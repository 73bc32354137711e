package io.sealgate.gateway.http;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.sealgate.engine.Paced;
import java.io.IOException;
import java.io.OutputStream;

/**
 * One attempt at a response. The head waits for the first full buffer and the last buffer waits for
 * {@link #finish}, so a failure either leaves nothing sent or leaves the body visibly short.
 */
final class ResponseStream extends OutputStream implements Paced {
  private static final int SMALLEST_CROWDED_BYTES = 16 << 10;
  private static final int LARGEST_CROWDED_BYTES = 64 << 10;

  private final Channel channel;
  private final SendWindow window;
  private final Windows windows;
  private final RequestMemory.Claim claim;
  private final HttpResponseStatus status;
  private final HttpHeaders headers;

  private long remainingBytes;
  private ByteBuf buffer = Unpooled.EMPTY_BUFFER;
  private boolean started;
  private boolean crowded;
  private long unaskedBytes;

  ResponseStream(
      Channel channel,
      SendWindow window,
      Windows windows,
      RequestMemory.Claim claim,
      HttpResponseStatus status,
      HttpHeaders headers,
      long lengthBytes) {
    this.channel = channel;
    this.window = window;
    this.windows = windows;
    this.claim = claim;
    this.status = status;
    this.headers = headers;
    this.remainingBytes = lengthBytes;
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (length > remainingBytes) {
      throw new IllegalStateException("the body is longer than its Content-Length");
    }
    int end = offset + length;
    for (int position = offset; position < end; ) {
      if (!buffer.isWritable()) {
        nextBuffer(end - position);
      }
      int count = Math.min(end - position, buffer.writableBytes());
      buffer.writeBytes(bytes, position, count);
      position += count;
      remainingBytes -= count;
      unaskedBytes += count;
    }
    // Or a stalled client would keep this buffer as well as the one before it.
    if (crowded && remainingBytes > 0 && !buffer.isWritable()) {
      sendBuffer();
    }
  }

  @Override
  public boolean isBehind() {
    unaskedBytes = 0;
    return window.isFull();
  }

  @Override
  public void catchUp() throws FaultException {
    claim.awaitClient(
        window::awaitRoom,
        () -> channel.close().addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE));
  }

  boolean hasStarted() {
    return started;
  }

  /** Sends the rest, without waiting. */
  void finish(ChannelFutureListener whenSent) {
    if (remainingBytes != 0) {
      throw new IllegalStateException("the body is shorter than its Content-Length");
    }
    ByteBuf content = takeBuffer();
    HttpContent last =
        started
            ? new DefaultLastHttpContent(content, EmptyHttpHeaders.INSTANCE)
            : new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1, status, content, headers, EmptyHttpHeaders.INSTANCE);
    started = true;
    send(last).addListener(whenSent);
  }

  /** Gives up. A started response gets what was written, unless that would make it look whole. */
  void abandon(ChannelFutureListener whenSent) {
    if (!started || remainingBytes == 0) {
      windows.giveBack(buffer.capacity());
      takeBuffer().release();
    }
    if (started) {
      send(new DefaultHttpContent(takeBuffer())).addListener(whenSent);
    }
  }

  private void nextBuffer(int offeredBytes) throws FaultException {
    sendBuffer();
    if (unaskedBytes >= MOST_UNASKED_BYTES && window.isFull()) {
      catchUp();
    }
    int windowBytes = windows.sizeBytes();
    crowded = windowBytes < Windows.ROOMY_BYTES;
    // A small first buffer starts the reply soon; larger ones then wake the event loop less often.
    int wantedBytes =
        crowded
            ? Math.clamp(offeredBytes, SMALLEST_CROWDED_BYTES, LARGEST_CROWDED_BYTES)
            : Math.max(Windows.ROOMY_BYTES, started ? windowBytes / 4 : 0);
    int capacity = (int) Math.min(remainingBytes, wantedBytes);
    buffer = channel.alloc().directBuffer(capacity, capacity);
    windows.take(buffer.capacity());
  }

  private void sendBuffer() {
    if (buffer.isReadable()) {
      if (!started) {
        started = true;
        channel
            .write(new DefaultHttpResponse(HttpVersion.HTTP_1_1, status, headers))
            .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
      }
      send(new DefaultHttpContent(takeBuffer()))
          .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    }
  }

  private ByteBuf takeBuffer() {
    ByteBuf taken = buffer;
    buffer = Unpooled.EMPTY_BUFFER;
    return taken;
  }

  private ChannelFuture send(HttpContent content) {
    int lengthBytes = content.content().readableBytes();
    int capacity = content.content().capacity();
    window.began(lengthBytes);
    return channel
        .writeAndFlush(content)
        .addListener(write -> {
          windows.giveBack(capacity);
          window.ended(lengthBytes, write.isSuccess());
        });
  }
}
