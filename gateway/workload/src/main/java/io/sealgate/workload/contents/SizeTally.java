package io.sealgate.workload.contents;

import io.sealgate.contract.Contents;
import io.sealgate.contract.Leaves;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Entropy;
import io.sealgate.engine.seal.Shrinkage;
import java.util.Arrays;

/** The verdicts at one block size, on blocks that it puts together from samples of 4 KiB. */
final class SizeTally {
  private static final int SAMPLE_BYTES = BlockSize.KIB_4.bytes();

  /** A block in the making. */
  private final class Pool {
    final int[] histogram = new int[256];
    int bytes;
    long weighedBytes;
    Shrinkage shrinkage = Shrinkage.TOO_LITTLE;

    /** Returns whether the block is complete. */
    boolean add(int[] counts, Shrinkage ofSample, int weight) {
      for (int value = 0; value < histogram.length; value++) {
        histogram[value] += counts[value];
      }
      if (bytes == 0) {
        shrinkage = ofSample;
      } else if (shrinkage == Shrinkage.TOO_LITTLE && ofSample != Shrinkage.TOO_LITTLE) {
        shrinkage = Shrinkage.AS_A_WHOLE;
      }
      bytes += SAMPLE_BYTES;
      weighedBytes += (long) SAMPLE_BYTES * weight;
      return bytes == size.bytes();
    }

    /** Counts the block and makes way for the next. Returns whether it looked random. */
    boolean close() {
      boolean random = Entropy.looksRandom(histogram, size);
      judgedBytes += weighedBytes;
      randomBytes += random ? weighedBytes : 0;
      compressibleBytes += shrinkage == Shrinkage.TOO_LITTLE ? 0 : weighedBytes;
      barelyCompressibleBytes += shrinkage == Shrinkage.AS_A_WHOLE ? weighedBytes : 0;
      Arrays.fill(histogram, 0);
      bytes = 0;
      weighedBytes = 0;
      return random;
    }
  }

  /** The whole blocks that have a leaf under one scheme. */
  private static final class LeafCount {
    long bytes;
    long followingBytes;
    long continuingBytes;
    boolean lastHadLeaf;

    void add(boolean hasLeaf, boolean followsLast, long weighedBytes) {
      bytes += hasLeaf ? weighedBytes : 0;
      if (followsLast && lastHadLeaf) {
        followingBytes += weighedBytes;
        continuingBytes += hasLeaf ? weighedBytes : 0;
      }
      lastHadLeaf = hasLeaf;
    }

    void drainTo(Leaves.Builder leaves) {
      leaves
          .addBytesByBlockSize(bytes)
          .addFollowingBytesByBlockSize(followingBytes)
          .addContinuingBytesByBlockSize(continuingBytes);
      bytes = 0;
      followingBytes = 0;
      continuingBytes = 0;
    }
  }

  private final BlockSize size;
  private final Pool whole = new Pool();
  private final Pool standIn = new Pool();
  private final LeafCount entropyLeaves = new LeafCount();
  private final LeafCount compressLeaves = new LeafCount();
  private long lastWholeEndBytes = -1;
  private long judgedBytes;
  private long randomBytes;
  private long compressibleBytes;
  private long barelyCompressibleBytes;
  private long wholeBytes;

  SizeTally(BlockSize size) {
    this.size = size;
  }

  int blockBytes() {
    return size.bytes();
  }

  /** Takes the next sample of a block that lies whole in {@code plain}, from {@code at} on. */
  void addToWhole(
      int[] histogram, Shrinkage shrinkage, int weight, long offsetBytes, byte[] plain, int at) {
    if (!whole.add(histogram, shrinkage, weight)) {
      return;
    }
    // The front is the same at every size. If it wins too little, only LZ4 can tell the rest.
    if (size.bytes() > SAMPLE_BYTES && whole.shrinkage != Shrinkage.BY_ITS_FRONT) {
      whole.shrinkage = Shrinkage.of(plain, at, size);
    }
    long weighedBytes = whole.weighedBytes;
    boolean followsLast = offsetBytes == lastWholeEndBytes;
    compressLeaves.add(whole.shrinkage == Shrinkage.TOO_LITTLE, followsLast, weighedBytes);
    entropyLeaves.add(whole.close(), followsLast, weighedBytes);
    wholeBytes += weighedBytes;
    lastWholeEndBytes = offsetBytes + size.bytes();
  }

  /**
   * Takes a sample whose neighbours are not at hand. Those that are written next stand in for them,
   * which is right for sequential writes, and fair for scattered ones.
   */
  void addToStandIn(int[] histogram, Shrinkage shrinkage, int weight) {
    if (standIn.add(histogram, shrinkage, weight)) {
      standIn.close();
    }
  }

  void drainTo(Contents.Builder contents) {
    contents
        .addJudgedBytesByBlockSize(judgedBytes)
        .addRandomBytesByBlockSize(randomBytes)
        .addCompressibleBytesByBlockSize(compressibleBytes)
        .addBarelyCompressibleBytesByBlockSize(barelyCompressibleBytes)
        .addWholeBytesByBlockSize(wholeBytes);
    entropyLeaves.drainTo(contents.getEntropyLeavesBuilder());
    compressLeaves.drainTo(contents.getCompressLeavesBuilder());
    judgedBytes = 0;
    randomBytes = 0;
    compressibleBytes = 0;
    barelyCompressibleBytes = 0;
    wholeBytes = 0;
  }
}
