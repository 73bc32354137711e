package io.sealgate.gateway.http;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Carries a body from the event loop, which offers it, to the worker, which reads it. The socket is
 * paused at a full window and resumed at a quarter of one, so neither side wakes for every piece.
 */
final class RequestBody extends InputStream {
  /** Tiny pieces cost far more memory than their length. */
  private static final int SMALLEST_CHARGE_BYTES = ReadSizes.SMALLEST_BYTES;

  private final Windows windows;
  private final RequestMemory.Claim claim;
  private final Duration timeout;
  private final Runnable resume;

  private final ArrayDeque<ByteBuf> pieces = new ArrayDeque<>(4);
  private int queuedBytes;
  private boolean full;
  private boolean ended;
  private boolean closed;
  private @Nullable Fault fault;

  /** The piece being read. Only the worker touches it. */
  private ByteBuf piece = Unpooled.EMPTY_BUFFER;

  RequestBody(
      boolean empty,
      Windows windows,
      RequestMemory.Claim claim,
      Duration timeout,
      Runnable resume) {
    this.ended = empty;
    this.windows = windows;
    this.claim = claim;
    this.timeout = timeout;
    this.resume = resume;
  }

  /** Takes over {@code content}. The reader sleeps on until {@link #wake}. */
  synchronized void offer(ByteBuf content, boolean last) {
    if (closed || !content.isReadable()) {
      content.release();
    } else {
      pieces.add(content);
      queuedBytes += charge(content);
      windows.take(charge(content));
      full |= queuedBytes >= windowBytes();
    }
    ended |= last && fault == null;
  }

  synchronized void wake() {
    notifyAll();
  }

  /** Does nothing to a body that has wholly arrived. */
  synchronized void fail(Fault cause) {
    if (!ended && fault == null) {
      fault = cause;
    }
    notifyAll();
  }

  synchronized boolean isFull() {
    return full && !ended;
  }

  synchronized boolean hasArrived() {
    return ended;
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? piece.readUnsignedByte() : -1;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    if (!hasMore()) {
      return -1;
    }
    int count = Math.min(length, piece.readableBytes());
    piece.readBytes(bytes, offset, count);
    return count;
  }

  /** Drops what is left, and whatever else arrives. */
  @Override
  public synchronized void close() {
    closed = true;
    full = false;
    releasePiece();
    pieces.forEach(ByteBuf::release);
    pieces.clear();
    windows.giveBack(queuedBytes);
    queuedBytes = 0;
  }

  private boolean hasMore() throws IOException {
    if (!piece.isReadable()) {
      releasePiece();
      if (!isReady()) {
        claim.awaitClient(this::awaitPiece, () -> fail(Fault.OVERLOADED));
      }
      piece = take();
    }
    return piece.isReadable();
  }

  private void releasePiece() {
    piece.release();
    piece = Unpooled.EMPTY_BUFFER;
  }

  private synchronized boolean isReady() {
    return ended || !pieces.isEmpty();
  }

  private synchronized void awaitPiece() throws FaultException {
    long deadlineNanos = System.nanoTime() + timeout.toNanos();
    while (!isReady()) {
      long waitNanos = deadlineNanos - System.nanoTime();
      if (waitNanos <= 0) {
        fail(Fault.TIMED_OUT);
      }
      if (fault != null) {
        throw new FaultException(fault);
      }
      try {
        TimeUnit.NANOSECONDS.timedWait(this, waitNanos);
      } catch (InterruptedException stopping) {
        Thread.currentThread().interrupt();
        fail(Fault.DISCONNECTED);
      }
    }
  }

  private synchronized ByteBuf take() {
    ByteBuf next = pieces.poll();
    if (next == null) {
      return Unpooled.EMPTY_BUFFER;
    }
    windows.giveBack(charge(next));
    queuedBytes -= charge(next);
    if (full && queuedBytes <= windowBytes() / 4) {
      full = false;
      resume.run();
    }
    return next;
  }

  private int windowBytes() {
    return Math.max(ReadSizes.CROWDED_BYTES, windows.sizeBytes());
  }

  private static int charge(ByteBuf content) {
    return Math.max(SMALLEST_CHARGE_BYTES, content.readableBytes());
  }
}
