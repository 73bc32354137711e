package io.sealgate.backends;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.SequenceInputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Semaphore;

/**
 * Bounds the memory of all blobs that wait to be uploaded.
 *
 * <p>A buffer starts with a small share, and trades it for a whole blob's worth when it outgrows
 * that. It never waits again after the trade, so buffers cannot wait for each other in a circle.
 */
final class BufferBudget {
  static final int SMALL_BYTES = 256 << 10;
  static final int SMALL_SHARES = 48;
  static final int WHOLE_SHARES = 10;
  private static final int PIECE_BYTES = 32 << 10;

  private final Semaphore small = new Semaphore(SMALL_SHARES, true);
  private final Semaphore whole = new Semaphore(WHOLE_SHARES, true);
  private final int wholeBytes;
  private final Duration maxWait;

  BufferBudget(int wholeBytes, Duration maxWait) {
    this.wholeBytes = wholeBytes;
    this.maxWait = maxWait;
  }

  Buffer newBuffer() throws IOException {
    take(small);
    return new Buffer();
  }

  private void take(Semaphore shares) throws IOException {
    try {
      if (!shares.tryAcquire(maxWait.toNanos(), NANOSECONDS)) {
        throw new IOException("too many uploads are under way");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for memory");
    }
  }

  /** The bytes of one blob, in pieces that are allocated as they fill. */
  final class Buffer implements AutoCloseable {
    private final List<byte[]> pieces = new ArrayList<>();
    private Semaphore share = small;
    private int sizeBytes;
    private boolean closed;

    private Buffer() {}

    void append(byte[] bytes, int offset, int length) throws IOException {
      requireOpen();
      if (length > wholeBytes - sizeBytes) {
        throw new IllegalArgumentException("a blob may hold at most " + wholeBytes + " bytes");
      }
      if (share.equals(small) && sizeBytes + length > SMALL_BYTES) {
        take(whole);
        small.release();
        share = whole;
      }
      for (int done = 0; done < length; ) {
        int used = sizeBytes % PIECE_BYTES;
        if (used == 0) {
          pieces.add(new byte[PIECE_BYTES]);
        }
        int count = Math.min(length - done, PIECE_BYTES - used);
        System.arraycopy(bytes, offset + done, pieces.getLast(), used, count);
        done += count;
        sizeBytes += count;
      }
    }

    int sizeBytes() {
      requireOpen();
      return sizeBytes;
    }

    /** The content from its start, as often as a retry needs it. */
    InputStream newStream() {
      List<InputStream> streams = new ArrayList<>();
      for (int i = 0; i < pieces.size(); i++) {
        int length = Math.min(PIECE_BYTES, sizeBytes - i * PIECE_BYTES);
        streams.add(new ByteArrayInputStream(pieces.get(i), 0, length));
      }
      return new SequenceInputStream(Collections.enumeration(streams));
    }

    @Override
    public void close() {
      if (!closed) {
        closed = true;
        pieces.clear();
        share.release();
      }
    }

    private void requireOpen() {
      if (closed) {
        throw new IllegalStateException("the blob is finished or discarded");
      }
    }
  }
}
