package io.sealgate.scsi;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.sealgate.buffers.WipingAllocator;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A running command's view of its task. Only {@link #abort()} is for other threads. */
final class Request {
  private final DiskNexus nexus;
  private final long lun;
  private final CountDownLatch aborted = new CountDownLatch(1);

  private ByteBuf dataOut = Unpooled.EMPTY_BUFFER;
  private long offeredBytes;
  private ByteBuf dataIn = Unpooled.EMPTY_BUFFER;
  private long delayNanos;

  Request(DiskNexus nexus, long lun) {
    this.nexus = nexus;
    this.lun = lun;
  }

  DiskNexus nexus() {
    return nexus;
  }

  boolean addressesDisk() {
    return lun == Nexus.DISK_LUN;
  }

  void receive(ByteBuf dataOut, long offeredBytes) {
    this.dataOut = dataOut;
    this.offeredBytes = offeredBytes;
  }

  /** May be shorter than the command asked for. */
  ByteBuf dataOut() {
    return dataOut;
  }

  /** For commands in which a buffer of another size shows that the two sides disagree. */
  void requireDataOut(int bytes, int cdbIndex) throws CommandFailure {
    if (offeredBytes != bytes || dataOut.readableBytes() != bytes) {
      throw CommandFailure.invalidCdbField(cdbIndex);
    }
  }

  /** The data-out buffer as a parameter list, which must have arrived whole. */
  ByteBuf parameters(int bytes) throws CommandFailure {
    if (dataOut.readableBytes() < bytes) {
      throw CommandFailure.of(SenseCode.PARAMETER_LIST_LENGTH_ERROR);
    }
    return dataOut.slice();
  }

  /** An empty buffer over an array. Its readable bytes are sent, even if the command fails. */
  ByteBuf allocateDataIn(int capacity) {
    dataIn.release();
    dataIn = WipingAllocator.DEFAULT.heapBuffer(capacity, capacity);
    return dataIn;
  }

  /** Returns {@code data} from its start to its limit, cut to the allocation length. */
  void reply(ByteBuffer data, long allocationBytes) {
    dataIn = Unpooled.wrappedBuffer(data.slice(0, Math.clamp(allocationBytes, 0, data.limit())));
  }

  /** Gives up the buffers: releases the data-out, and passes the data-in to the caller. */
  ByteBuf finish() {
    dataOut.release();
    dataOut = Unpooled.EMPTY_BUFFER;
    return dataIn;
  }

  void abort() {
    aborted.countDown();
  }

  boolean isAborted() {
    return aborted.getCount() == 0;
  }

  void checkNotAborted() throws CommandFailure {
    if (isAborted()) {
      throw CommandFailure.noStatus();
    }
  }

  /** Waits, but no longer than until an abort. */
  void pause(Duration duration) throws CommandFailure {
    try {
      if (aborted.await(duration.toNanos(), TimeUnit.NANOSECONDS)) {
        throw CommandFailure.noStatus();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw CommandFailure.noStatus();
    }
  }

  /** Adds to the time that this command has lost to unavailable storage, and returns the sum. */
  Duration addDelay(long nanos) {
    delayNanos += nanos;
    return Duration.ofNanos(delayNanos);
  }
}
