package io.sealgate.workload.contents;

import io.sealgate.contract.Contents;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Entropy;
import io.sealgate.engine.seal.Shrinkage;
import java.util.Arrays;
import java.util.List;

/** Judges samples, and sums up the verdicts. Thread-safe. */
final class Tally {
  private static final BlockSize SMALLEST = BlockSize.KIB_4;
  private static final int ENTROPY_STEPS_PER_BIT = 8;

  private final long[] bytesByEntropy = new long[Byte.SIZE * ENTROPY_STEPS_PER_BIT];
  private final List<SizeTally> sizes =
      Arrays.stream(BlockSize.values()).map(SizeTally::new).toList();

  /** The sample must not cross a multiple of the largest block size. */
  synchronized void add(long offsetBytes, byte[] plain, int at, int length, int weight) {
    int bytes = SMALLEST.bytes();
    for (int skip = Math.floorMod(-offsetBytes, bytes); skip + bytes <= length; skip += bytes) {
      int[] histogram = Entropy.histogram(plain, at + skip, SMALLEST);
      int step = (int) (Entropy.bitsPerByte(histogram, SMALLEST) * ENTROPY_STEPS_PER_BIT);
      bytesByEntropy[Math.min(step, bytesByEntropy.length - 1)] += (long) bytes * weight;
      Shrinkage shrinkage = Shrinkage.of(plain, at + skip, SMALLEST);
      for (SizeTally size : sizes) {
        int blockStart = skip - (int) ((offsetBytes + skip) % size.blockBytes());
        if (blockStart >= 0 && blockStart + size.blockBytes() <= length) {
          size.addToWhole(
              histogram, shrinkage, weight, offsetBytes + blockStart, plain, at + blockStart);
        } else {
          size.addToStandIn(histogram, shrinkage, weight);
        }
      }
    }
  }

  synchronized Contents drain() {
    Contents.Builder contents = Contents.newBuilder();
    long assessedBytes = Arrays.stream(bytesByEntropy).sum();
    if (assessedBytes > 0) {
      contents.setAssessedBytes(assessedBytes);
      Arrays.stream(bytesByEntropy).forEach(contents::addBytesByEntropy);
      Arrays.fill(bytesByEntropy, 0);
      sizes.forEach(size -> size.drainTo(contents));
    }
    return contents.build();
  }
}
