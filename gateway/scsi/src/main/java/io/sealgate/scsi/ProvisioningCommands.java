package io.sealgate.scsi;

import static io.sealgate.scsi.Extent.BLOCK_BYTES;

import io.netty.buffer.ByteBuf;
import io.sealgate.buffers.WipingAllocator;
import io.sealgate.engine.volume.BlockDevice.Allocation;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** WRITE SAME, UNMAP and GET LBA STATUS (SBC-3). */
final class ProvisioningCommands {
  // Each descriptor, and each transfer's worth of a pattern, is a commit of its own. These limits
  // keep a command well inside an initiator's time-out on slow storage.
  static final int MAX_WRITE_SAME_BLOCKS = 4 * Medium.MAX_TRANSFER_BLOCKS;
  static final int MAX_UNMAP_DESCRIPTORS = 32;

  private static final int NO_DATA_OUT_BUFFER = 0x01;
  private static final int HEADER_BYTES = 8;
  private static final int DESCRIPTOR_BYTES = 16;
  private static final int MAX_STATUS_LOOKUPS = 64;

  /** Fits a descriptor's four bytes, and is a whole number of physical blocks. */
  private static final long MAX_STATUS_BLOCKS = 1L << 31;

  private record Run(long lba, long blocks, boolean mapped) {}

  private final Medium medium;

  ProvisioningCommands(Medium medium) {
    this.medium = medium;
  }

  /**
   * Zeros unmap even without the UNMAP bit, as a disk with LBPRZ may do at any time: storing them
   * would reserve nothing, since every write goes to new space. Any other pattern is written even
   * with the bit, since it has to read back.
   */
  Plan writeSame(Cdb cdb) throws CommandFailure {
    Extent extent = medium.extent(cdb.lba(), cdb.count());
    if (extent.blocks() == 0 || extent.blocks() > MAX_WRITE_SAME_BLOCKS) {
      throw CommandFailure.invalidCdbField(cdb.countIndex());
    }
    int patternBytes = cdb.has(1, NO_DATA_OUT_BUFFER) ? 0 : BLOCK_BYTES;
    return new Plan(
        patternBytes,
        request -> {
          request.requireDataOut(patternBytes, 1);
          if (request.dataOut().forEachByte(value -> value == 0) < 0) {
            medium.trim(request, extent);
          } else {
            fill(request, extent, request.dataOut());
          }
        });
  }

  private void fill(Request request, Extent extent, ByteBuf pattern) throws CommandFailure {
    int step = Math.clamp(extent.blocks(), 1, Medium.MAX_TRANSFER_BLOCKS);
    ByteBuf repeated = WipingAllocator.DEFAULT.heapBuffer(step * BLOCK_BYTES);
    try {
      for (int i = 0; i < step; i++) {
        repeated.writeBytes(pattern, pattern.readerIndex(), BLOCK_BYTES);
      }
      long end = extent.lba() + extent.blocks();
      for (long lba = extent.lba(); lba < end; ) {
        // Steps end on physical blocks, so that none in the middle has to be read.
        long limit = lba + Medium.MAX_TRANSFER_BLOCKS - lba % medium.blocksPerPhysicalBlock();
        long next = Math.min(end, limit);
        medium.write(request, new Extent(lba, next - lba), repeated);
        lba = next;
      }
    } finally {
      repeated.release();
    }
  }

  Plan unmap(Cdb cdb) throws CommandFailure {
    int listBytes = (int) cdb.count();
    if (listBytes == 0) {
      return Plan.of(request -> {});
    }
    if (listBytes < HEADER_BYTES) {
      throw CommandFailure.of(SenseCode.PARAMETER_LIST_LENGTH_ERROR);
    }
    return new Plan(
        listBytes,
        request -> {
          for (Extent extent : extentsToUnmap(request.parameters(listBytes))) {
            medium.trim(request, extent);
          }
        });
  }

  /** Checks them all before any is unmapped. An incomplete last descriptor is ignored. */
  private List<Extent> extentsToUnmap(ByteBuf list) throws CommandFailure {
    int count =
        Math.min(list.getUnsignedShort(2), list.readableBytes() - HEADER_BYTES) / DESCRIPTOR_BYTES;
    if (count > MAX_UNMAP_DESCRIPTORS) {
      throw CommandFailure.invalidParameter(2);
    }
    List<Extent> extents = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int at = HEADER_BYTES + i * DESCRIPTOR_BYTES;
      extents.add(medium.extent(list.getLong(at), list.getUnsignedInt(at + 8)));
    }
    return extents;
  }

  Plan getLbaStatus(Cdb cdb) throws CommandFailure {
    long start = medium.extent(cdb.lba(), 1).lba();
    long wanted = Math.max(1, (cdb.count() - HEADER_BYTES) / DESCRIPTOR_BYTES);
    return Plan.of(request -> {
      List<Run> runs = runsFrom(request, start, wanted);
      ByteBuffer data = ByteBuffer.allocate(HEADER_BYTES + runs.size() * DESCRIPTOR_BYTES);
      data.putInt(data.capacity() - 4).putInt(0);
      for (Run run : runs) {
        data.putLong(run.lba()).putInt((int) run.blocks());
        data.put((byte) (run.mapped() ? 0 : 1)).put(new byte[3]);
      }
      request.reply(data, cdb.count());
    });
  }

  /** At least one run. The initiator asks again from where the last one ends. */
  private List<Run> runsFrom(Request request, long start, long wanted) throws CommandFailure {
    List<Run> runs = new ArrayList<>();
    long end = medium.blocks();
    long lba = start;
    for (int i = 0; i < MAX_STATUS_LOOKUPS && lba < end; i++) {
      Allocation found = medium.allocationAt(request, lba);
      long most = Math.min(end - lba, MAX_STATUS_BLOCKS - lba % medium.blocksPerPhysicalBlock());
      long blocks = Math.min(found.lengthBytes() / BLOCK_BYTES, most);
      if (!runs.isEmpty()
          && runs.getLast().mapped() == found.mapped()
          && runs.getLast().blocks() + blocks <= MAX_STATUS_BLOCKS) {
        Run last = runs.removeLast();
        runs.add(new Run(last.lba(), last.blocks() + blocks, last.mapped()));
      } else if (runs.size() < wanted) {
        runs.add(new Run(lba, blocks, found.mapped()));
      } else {
        break;
      }
      lba += blocks;
    }
    return runs;
  }
}
