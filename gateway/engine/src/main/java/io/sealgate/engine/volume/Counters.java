package io.sealgate.engine.volume;

import java.util.Map;
import java.util.TreeMap;

/** How often each block was sealed in one epoch, as intervals. None is ever lowered. */
final class Counters {
  /** Each entry holds from its block up to the next entry. Before the first, counters are 0. */
  private final TreeMap<Long, Integer> steps = new TreeMap<>();

  /** Hands out the block's next counter. */
  int take(long block) {
    int taken = at(block);
    int following = at(block + 1);
    set(block, Math.incrementExact(taken));
    set(block + 1, following);
    return taken;
  }

  int stepCount() {
    return steps.size();
  }

  private int at(long block) {
    Map.Entry<Long, Integer> step = steps.floorEntry(block);
    return step == null ? 0 : step.getValue();
  }

  private void set(long block, int counter) {
    if (at(block - 1) == counter) {
      steps.remove(block);
    } else {
      steps.put(block, counter);
    }
  }
}
