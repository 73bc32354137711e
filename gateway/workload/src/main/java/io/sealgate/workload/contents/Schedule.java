package io.sealgate.workload.contents;

import java.util.SplittableRandom;

/**
 * Which of a volume's written bytes are sampled. They are cut into slots in the order of their
 * arrival, and the slots into strides. Each stride has one sampled slot, in a place of its own, so
 * that data which repeats at some period cannot keep in step with the samples.
 */
final class Schedule {
  /** Two of the largest blocks, so that even those are seen beside a neighbour. */
  private static final int SLOT_BYTES = 128 << 10;

  private static final long DENSE_SLOTS = (64 << 20) / SLOT_BYTES;
  private static final int SAMPLES_PER_DOUBLING = 64;
  private static final int LONGEST_STRIDE = 1024;

  /** From here on the strides grow no longer. */
  static final long SETTLED_BYTES = (long) LONGEST_STRIDE * SAMPLES_PER_DOUBLING * SLOT_BYTES;

  private Schedule() {}

  /** How many bytes the byte at this position stands for: 0 if it is not sampled. */
  static int weightAt(long positionBytes) {
    long slot = positionBytes / SLOT_BYTES;
    if (slot < DENSE_SLOTS) {
      return 1;
    }
    int stride = (int) Math.min(Long.highestOneBit(slot) / SAMPLES_PER_DOUBLING, LONGEST_STRIDE);
    long first = slot & -stride;
    return slot == first + new SplittableRandom(first).nextInt(stride) ? stride : 0;
  }
}
