package io.sealgate.gateway.trace;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.sealgate.contract.Recording;
import io.sealgate.contract.TraceChunk;
import io.sealgate.contract.TraceRow;
import io.sealgate.engine.UnavailableException;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** This gateway's part in one trace. Thread-safe; only {@link #send} blocks. */
final class Recorder {
  /** Where chunks go. */
  interface Sink {
    void append(TraceChunk chunk) throws UnavailableException;
  }

  private static final int CHUNK_ROWS = 8192;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final long id = RANDOM.nextLong();
  private final long traceId;
  private final HashFunction fileNumbers;
  private final Semaphore room;
  private final long startEpochMicros = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
  private final long startNanos = System.nanoTime();
  private final Object sending = new Object();
  private final Queue<TraceChunk> unanswered = new ConcurrentLinkedQueue<>();
  private TraceChunk.Builder open = TraceChunk.newBuilder();
  private long lastNumber;
  private boolean ended;

  /** Takes a permit from {@code room} for each row, until that row is sent. */
  Recorder(Recording recording, Semaphore room) {
    ByteBuffer salt = recording.getSalt().asReadOnlyByteBuffer();
    this.traceId = recording.getTraceId();
    this.fileNumbers = Hashing.sipHash24(salt.getLong(), salt.getLong());
    this.room = room;
    // By its first chunk the service knows to expect a last one.
    closeChunk();
  }

  long traceId() {
    return traceId;
  }

  synchronized void add(
      TraceRow.Operation operation, long file, long offsetBytes, long lengthBytes) {
    if (ended) {
      return;
    }
    if (!room.tryAcquire()) {
      open.setDroppedRows(open.getDroppedRows() + 1);
      return;
    }
    open.addRows(
        TraceRow.newBuilder()
            .setEpochMicros(
                startEpochMicros + TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - startNanos))
            .setOperation(operation)
            .setFile(fileNumbers.hashLong(file).asLong())
            .setOffsetBytes(offsetBytes)
            .setLengthBytes(lengthBytes));
    if (open.getRowsCount() == CHUNK_ROWS) {
      closeChunk();
    }
  }

  synchronized void end() {
    if (!ended) {
      ended = true;
      open.setLast(true);
      closeChunk();
    }
  }

  synchronized boolean isDone() {
    return ended && unanswered.isEmpty();
  }

  /** Sends all that was added before the call. What fails is kept for the next. */
  void send(Sink sink) throws UnavailableException {
    synchronized (sending) {
      // Older chunks go first, so that an outage does not make a new one every second.
      sendUnanswered(sink);
      closeChunkUnlessEmpty();
      sendUnanswered(sink);
    }
  }

  private void sendUnanswered(Sink sink) throws UnavailableException {
    for (int left = unanswered.size(); left > 0; left--) {
      sink.append(unanswered.element());
      room.release(unanswered.remove().getRowsCount());
    }
  }

  private synchronized void closeChunkUnlessEmpty() {
    if (open.getRowsCount() > 0 || open.getDroppedRows() > 0) {
      closeChunk();
    }
  }

  private synchronized void closeChunk() {
    unanswered.add(open.setTraceId(traceId).setRecorder(id).setNumber(++lastNumber).build());
    open = TraceChunk.newBuilder();
  }
}
