package io.sealgate.workload.meter;

import java.util.function.LongPredicate;

/**
 * A hash table from a block's hash to a number other than 0. Half empty at least; for one thread.
 */
final class LastUses {
  static final long ABSENT = 0;

  private static final int FIRST_SLOTS = 16;

  // A key and its value lie side by side. Collisions go to the next free slot.
  private long[] slots = new long[2 * FIRST_SLOTS];
  private int size;

  int size() {
    return size;
  }

  long get(long key) {
    return slots[find(key) + 1];
  }

  void put(long key, long value) {
    int slot = find(key);
    if (slots[slot + 1] == ABSENT) {
      if (size == slots.length / 4) {
        rebuild(2 * slots.length, any -> true);
        slot = find(key);
      }
      size++;
    }
    slots[slot] = key;
    slots[slot + 1] = value;
  }

  void retain(LongPredicate values) {
    rebuild(slots.length, values);
  }

  private void rebuild(int length, LongPredicate values) {
    long[] old = slots;
    slots = new long[length];
    size = 0;
    for (int slot = 0; slot < old.length; slot += 2) {
      if (old[slot + 1] != ABSENT && values.test(old[slot + 1])) {
        put(old[slot], old[slot + 1]);
      }
    }
  }

  private int find(long key) {
    int mask = slots.length - 2;
    int slot = (int) key & mask;
    while (slots[slot + 1] != ABSENT && slots[slot] != key) {
      slot = (slot + 2) & mask;
    }
    return slot;
  }
}
