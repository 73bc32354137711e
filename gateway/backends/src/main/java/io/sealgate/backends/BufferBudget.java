package io.sealgate.backends;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Bounds the memory of all blobs that wait to be uploaded.
 *
 * <p>Nobody waits for memory, since whoever holds it may be waiting for a slow client. Past the
 * budget, writers are asked to end their blobs early instead, so the total stays within the budget
 * plus a small blob for each writer.
 */
final class BufferBudget {
  /** Below this, a blob is not worth a request of its own. */
  static final int SMALL_BYTES = 128 << 10;

  private static final int PIECE_BYTES = 32 << 10;

  private final AtomicLong usedBytes = new AtomicLong();
  private volatile long budgetBytes;

  BufferBudget(long budgetBytes) {
    this.budgetBytes = budgetBytes;
  }

  void resize(long bytes) {
    budgetBytes = bytes;
  }

  /** Whether this much more would still leave a third for the uploads that begin meanwhile. */
  boolean isRoomy(int bytes) {
    return 3 * (usedBytes.get() + bytes) <= 2 * budgetBytes;
  }

  Buffer newBuffer() {
    return new Buffer();
  }

  /** The bytes of one blob, in pieces that are allocated as they fill. */
  final class Buffer implements AutoCloseable {
    private final List<byte[]> pieces = new ArrayList<>();
    private int sizeBytes;
    private boolean closed;

    private Buffer() {}

    boolean shouldMakeRoom() {
      return sizeBytes >= SMALL_BYTES && usedBytes.get() >= budgetBytes;
    }

    void append(byte[] bytes, int offset, int length) {
      requireOpen();
      usedBytes.addAndGet(length);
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
        usedBytes.addAndGet(-sizeBytes);
      }
    }

    private void requireOpen() {
      if (closed) {
        throw new IllegalStateException("the blob is finished or discarded");
      }
    }
  }
}
