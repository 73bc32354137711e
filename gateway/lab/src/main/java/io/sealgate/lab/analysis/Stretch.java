package io.sealgate.lab.analysis;

import io.sealgate.advisor.HeldImage;
import io.sealgate.advisor.HeldImage.Footprint;
import io.sealgate.workload.contents.ContentSampler;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.BitSet;

/** Holds as much of a disk image as one leaf page covers at the largest block size. */
final class Stretch {
  static final int BYTES = HeldImage.PAGE_BLOCKS * (64 << 10);
  static final int CELL_BYTES = 4096;
  static final int CELLS = BYTES / CELL_BYTES;

  /** An image is taken to be copied a MiB at a time. */
  private static final int CELLS_PER_WRITE = (1 << 20) / CELL_BYTES;

  private static final byte[] ZEROS = new byte[CELL_BYTES];

  private final byte[] bytes = new byte[BYTES];
  private final BitSet data = new BitSet();
  private long offsetBytes;

  void read(FileChannel file, long index) throws IOException {
    offsetBytes = index * BYTES;
    fill(file, offsetBytes, BYTES);
    for (int cell = 0; cell < CELLS; cell++) {
      data.set(cell, hasData(cell));
    }
  }

  /** Whether one cell of a stretch holds data. Forgets the stretch that was read. */
  boolean probe(FileChannel file, long index, int cell) throws IOException {
    data.clear();
    fill(file, index * BYTES + (long) cell * CELL_BYTES, CELL_BYTES);
    return hasData(0);
  }

  int dataCells() {
    return data.cardinality();
  }

  Footprint footprint(int blockBytes) {
    BitSet blocks = new BitSet();
    data.stream().forEach(cell -> blocks.set(cell / (blockBytes / CELL_BYTES)));
    return new Footprint(
        blocks.cardinality(),
        (double) blocks.stream().map(block -> block / HeldImage.PAGE_BLOCKS).distinct().count(),
        (double)
            blocks.stream()
                .filter(block -> block % HeldImage.PAGE_BLOCKS == 0 || !blocks.get(block - 1))
                .count());
  }

  /** Shows the sampler the writes that would copy the data, and returns how many they are. */
  int copyTo(ContentSampler sampler) {
    int writes = 0;
    for (int from = data.nextSetBit(0); from >= 0; writes++) {
      int to = Math.min(data.nextClearBit(from), (from / CELLS_PER_WRITE + 1) * CELLS_PER_WRITE);
      int at = from * CELL_BYTES;
      sampler.sample(offsetBytes + at, bytes, at, (to - from) * CELL_BYTES);
      from = data.nextSetBit(to);
    }
    return writes;
  }

  private void fill(FileChannel file, long fromBytes, int length) throws IOException {
    Arrays.fill(bytes, FileRanges.read(file, fromBytes, bytes, length), length, (byte) 0);
  }

  private boolean hasData(int cell) {
    return !Arrays.equals(bytes, cell * CELL_BYTES, (cell + 1) * CELL_BYTES, ZEROS, 0, CELL_BYTES);
  }
}
