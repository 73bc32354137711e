package io.sealgate.scsi;

import static io.sealgate.scsi.Extent.BLOCK_BYTES;

import io.netty.buffer.ByteBuf;
import io.sealgate.engine.volume.BlockDevice;
import io.sealgate.engine.volume.CacheLostException;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;

/** The block device as commands see it: in logical blocks, and failing with SCSI status. */
final class Medium {
  static final int MAX_TRANSFER_BLOCKS = BlockDevice.MAX_TRANSFER_BYTES / BLOCK_BYTES;

  private final BlockDevice device;
  private final StorageCalls calls;
  private final AtomicBoolean cacheLossUntold = new AtomicBoolean();

  Medium(BlockDevice device, StorageCalls calls) {
    this.device = device;
    this.calls = calls;
  }

  long blocks() {
    return device.sizeBytes() / BLOCK_BYTES;
  }

  int blocksPerPhysicalBlock() {
    return device.blockBytes() / BLOCK_BYTES;
  }

  boolean cachesWrites() {
    return device.cachesWrites();
  }

  Extent extent(long lba, long blocks) throws CommandFailure {
    if (lba < 0 || lba > blocks() - blocks) {
      throw CommandFailure.of(SenseCode.LOGICAL_BLOCK_ADDRESS_OUT_OF_RANGE);
    }
    return new Extent(lba, blocks);
  }

  /** What a command that moves data addresses. */
  Extent transferExtent(Cdb cdb) throws CommandFailure {
    Extent extent = extent(cdb.lba(), cdb.length() == 6 && cdb.count() == 0 ? 256 : cdb.count());
    if (extent.blocks() > MAX_TRANSFER_BLOCKS) {
      throw CommandFailure.invalidCdbField(cdb.countIndex());
    }
    return extent;
  }

  /**
   * Appends an extent to a buffer. On MEDIUM ERROR it appends the blocks before the first bad one,
   * which an initiator may take to be good.
   */
  void read(Request request, Extent extent, ByteBuf into) throws CommandFailure {
    if (extent.blocks() == 0) {
      return;
    }
    int at = into.arrayOffset() + into.writerIndex();
    int length = extent.transferBytes();
    try {
      calls.run(request, () -> device.read(extent.offsetBytes(), into.array(), at, length));
      into.writerIndex(into.writerIndex() + length);
    } catch (CommandFailure failure) {
      if (!failure.is(SenseCode.UNRECOVERED_READ_ERROR)) {
        throw failure;
      }
      long good =
          Math.clamp(failure.information().orElseThrow() - extent.lba(), 0, extent.blocks() - 1);
      read(request, new Extent(extent.lba(), good), into);
      throw CommandFailure.at(SenseCode.UNRECOVERED_READ_ERROR, extent.lba() + good);
    }
  }

  void write(Request request, Extent extent, ByteBuf from) throws CommandFailure {
    int length = extent.transferBytes();
    if (length > from.readableBytes()) {
      throw new IllegalArgumentException("too little data for " + extent);
    }
    change(
        request,
        extent,
        () ->
            device.write(
                extent.offsetBytes(),
                from.array(),
                from.arrayOffset() + from.readerIndex(),
                length));
  }

  /** The edit may be applied more than once, each time to fresh content. */
  void update(Request request, Extent extent, BlockDevice.Edit edit) throws CommandFailure {
    change(
        request, extent, () -> device.update(extent.offsetBytes(), extent.transferBytes(), edit));
  }

  void trim(Request request, Extent extent) throws CommandFailure {
    change(request, extent, () -> device.trim(extent.offsetBytes(), extent.lengthBytes()));
  }

  BlockDevice.Allocation allocationAt(Request request, long lba) throws CommandFailure {
    return calls.call(request, () -> device.allocationAt(lba * BLOCK_BYTES));
  }

  void flush(Request request) throws CommandFailure {
    calls.run(request, this::flushOrTellLoss);
  }

  /** Forces unit access after a change that the initiator can safely repeat. */
  void force(Request request) throws CommandFailure {
    if (cachesWrites()) {
      flush(request);
    }
  }

  /** Forces unit access after a change that would have another effect if it were repeated. */
  void forceUnrepeatable(Request request) throws CommandFailure {
    if (cachesWrites()) {
      calls.runUntilAborted(request, this::flushOrTellLoss);
    }
  }

  /**
   * Flushes as a side effect. News of a lost cache is kept for a command that asks about writes.
   */
  void flushInPassing(Request request) throws CommandFailure {
    if (cachesWrites()) {
      calls.run(
          request,
          () -> {
            try {
              device.flush();
            } catch (CacheLostException e) {
              keepCacheLoss();
              device.flush();
            }
          });
    }
  }

  /** The device tells of a lost cache only once, and that did not reach an initiator. */
  void keepCacheLoss() {
    cacheLossUntold.set(true);
  }

  boolean keepsCacheLoss() {
    return cacheLossUntold.get();
  }

  private void flushOrTellLoss() throws IOException {
    if (cacheLossUntold.getAndSet(false)) {
      throw new CacheLostException();
    }
    device.flush();
  }

  private void change(Request request, Extent extent, StorageCalls.Action action)
      throws CommandFailure {
    if (extent.blocks() == 0) {
      return;
    }
    try {
      calls.run(request, action);
    } catch (CommandFailure failure) {
      // Nothing was written, and Linux takes the blocks before the reported one to be done.
      throw failure.is(SenseCode.UNRECOVERED_READ_ERROR)
          ? CommandFailure.at(SenseCode.UNRECOVERED_READ_ERROR, extent.lba())
          : failure;
    }
  }
}
