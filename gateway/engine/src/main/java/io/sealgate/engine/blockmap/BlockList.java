package io.sealgate.engine.blockmap;

import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Epoch;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Blocks in ascending order, stored as counter intervals, runs of locations, and leaves. */
final class BlockList {
  /**
   * Several times what a phase can hold. A block may take one bit of a page, and 170 bytes of heap.
   */
  static final int MOST_BLOCKS = 1 << 17;

  interface Sink {
    void accept(long index, StoredBlock block);
  }

  private record Interval(long first, int length, Epoch epoch, int counter) {}

  private final List<Long> indexes = new ArrayList<>();
  private final List<StoredBlock> blocks = new ArrayList<>();

  void add(long index, StoredBlock block) {
    indexes.add(index);
    blocks.add(block);
  }

  void write(Encoder out) {
    out.number(blocks.size());
    writeIntervals(out);
    BitSet hasLeaf = new BitSet();
    for (int i = 0; i < blocks.size(); i++) {
      hasLeaf.set(i, blocks.get(i).leaf() != null);
    }
    out.bits(hasLeaf, blocks.size());
    writeRuns(out);
  }

  private void writeIntervals(Encoder out) {
    long previousEnd = 0;
    for (int start = 0, end = 1; start < blocks.size(); start = end++) {
      StoredBlock first = blocks.get(start);
      while (end < blocks.size()
          && indexes.get(end) == indexes.get(end - 1) + 1
          && blocks.get(end).sharesCounterWith(first)) {
        end++;
      }
      out.number(indexes.get(start) - previousEnd).number(end - start);
      out.epoch(first.epoch()).number(first.counter());
      previousEnd = indexes.get(end - 1) + 1;
    }
  }

  private void writeRuns(Encoder out) {
    for (int start = 0, end = 1; start < blocks.size(); start = end++) {
      while (end < blocks.size() && blocks.get(end).liesAfter(blocks.get(end - 1))) {
        end++;
      }
      out.number(end - start)
          .blob(blocks.get(start).blob())
          .number(blocks.get(start).offsetBytes());
      for (StoredBlock block : blocks.subList(start, end)) {
        byte[] leaf = block.leaf();
        if (leaf != null) {
          out.bytes(leaf);
        }
      }
    }
  }

  /** Every index is below {@code endIndex}. */
  static void read(Decoder in, long endIndex, Sink sink) {
    int count = in.smallNumber(0, MOST_BLOCKS);
    List<Interval> intervals = readIntervals(in, count, endIndex);
    // The page must hold a bit for each block, which bounds the loops below.
    BitSet hasLeaf = in.bits(count);
    int position = 0;
    int leftInRun = 0;
    BlobId blob = null;
    long offsetBytes = 0;
    for (Interval interval : intervals) {
      Epoch epoch = interval.epoch();
      for (int i = 0; i < interval.length(); i++, position++, leftInRun--) {
        if (blob == null || leftInRun == 0) {
          leftInRun = in.smallNumber(1, count - position);
          blob = in.blob();
          offsetBytes = in.number(0, Long.MAX_VALUE - (long) leftInRun * BlockSize.MAX_BYTES);
        }
        byte[] leaf = hasLeaf.get(position) ? in.bytes(epoch.scheme().leafBytes()) : null;
        sink.accept(
            interval.first() + i,
            new StoredBlock(epoch, interval.counter(), blob, offsetBytes, leaf));
        offsetBytes += epoch.blockSize().bytes();
      }
    }
  }

  private static List<Interval> readIntervals(Decoder in, int blockCount, long endIndex) {
    List<Interval> intervals = new ArrayList<>();
    long previousEnd = 0;
    for (int covered = 0; covered < blockCount; ) {
      long first = previousEnd + in.number(0, endIndex - previousEnd);
      int length = (int) in.number(1, Math.min(blockCount - covered, endIndex - first));
      Interval next = new Interval(first, length, in.epoch(), in.smallNumber());
      intervals.add(next);
      previousEnd = next.first() + next.length();
      covered += next.length();
    }
    return intervals;
  }
}
