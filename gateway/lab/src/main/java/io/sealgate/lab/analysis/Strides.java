package io.sealgate.lab.analysis;

import java.util.SplittableRandom;

/** Picks one slot from each stride, in a place of its own, so as not to keep step with the data. */
record Strides(long slotsEach) {
  /** Strides just long enough that so many picks cover all the slots. */
  static Strides toCover(long slots, long picks) {
    return new Strides(Math.max(1, Math.ceilDiv(slots, picks)));
  }

  long pickOf(long stride) {
    return stride * slotsEach + new SplittableRandom(stride).nextLong(slotsEach);
  }

  boolean picks(long slot) {
    return pickOf(slot / slotsEach) == slot;
  }
}
