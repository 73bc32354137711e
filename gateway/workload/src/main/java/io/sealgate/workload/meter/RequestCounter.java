package io.sealgate.workload.meter;

import io.sealgate.contract.Requests;
import io.sealgate.contract.sums.PowersOfTwo;
import io.sealgate.engine.plaintext.Access;

/** Counts the reads, or the writes, exactly. For one thread. */
final class RequestCounter {
  /** Of 4, 16 and 64 KiB. */
  private static final int[] BLOCK_SHIFTS = {12, 14, 16};

  private final Neighbours neighbours = new Neighbours();
  private final long[] countBySize = new long[PowersOfTwo.ENTRIES];
  private final long[] bytesBySize = new long[PowersOfTwo.ENTRIES];
  private final long[] countByLatency = new long[PowersOfTwo.ENTRIES];
  private final long[] blocks = new long[BLOCK_SHIFTS.length];
  private final long[] partialBlocks = new long[BLOCK_SHIFTS.length];
  private long count;
  private long bytes;
  private long nanos;
  private long sequential;

  void add(Access access, long objectBytes, long startNanos, long endNanos) {
    long lengthBytes = access.lengthBytes();
    long tookNanos = endNanos - startNanos;
    int size = PowersOfTwo.entryOf(lengthBytes);
    count++;
    bytes += lengthBytes;
    nanos += tookNanos;
    countBySize[size]++;
    bytesBySize[size] += lengthBytes;
    countByLatency[PowersOfTwo.entryOf((tookNanos + 999) / 1000)]++;
    boolean startsObject = objectBytes != WorkloadMeter.DISK && access.offsetBytes() == 0;
    sequential += neighbours.add(access, startsObject, startNanos, endNanos);
    if (lengthBytes > 0) {
      addBlocks(access.offsetBytes(), access.offsetBytes() + lengthBytes, objectBytes);
    }
  }

  private void addBlocks(long fromBytes, long toBytes, long objectBytes) {
    for (int i = 0; i < BLOCK_SHIFTS.length; i++) {
      int shift = BLOCK_SHIFTS[i];
      long within = (1L << shift) - 1;
      long touched = ((toBytes - 1) >> shift) - (fromBytes >> shift) + 1;
      int raggedEnds =
          ((fromBytes & within) == 0 ? 0 : 1)
              + ((toBytes & within) == 0 || toBytes == objectBytes ? 0 : 1);
      blocks[i] += touched;
      partialBlocks[i] += Math.min(raggedEnds, touched);
    }
  }

  Requests drain() {
    if (count == 0) {
      return Requests.getDefaultInstance();
    }
    Requests drained =
        Requests.newBuilder()
            .setCount(count)
            .setBytes(bytes)
            .setNanos(nanos)
            .setSequential(sequential)
            .addAllCountBySize(Lists.drain(countBySize))
            .addAllBytesBySize(Lists.drain(bytesBySize))
            .addAllCountByLatency(Lists.drain(countByLatency))
            .addAllBlocksByBlockSize(Lists.drain(blocks))
            .addAllPartialBlocksByBlockSize(Lists.drain(partialBlocks))
            .build();
    count = 0;
    bytes = 0;
    nanos = 0;
    sequential = 0;
    return drained;
  }
}
