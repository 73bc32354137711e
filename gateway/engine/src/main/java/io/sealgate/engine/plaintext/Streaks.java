package io.sealgate.engine.plaintext;

/**
 * Counts how often in a row something recurred within a number of requests. Each name has one slot
 * in a table of fixed size, and loses it to any other name that falls there.
 */
final class Streaks {
  private static final int LONGEST = 15;

  private final long withinRequests;
  private final int[] tags;
  private final long[] lastRequests;
  private final byte[] lengths;

  Streaks(int slots, long withinRequests) {
    this.withinRequests = withinRequests;
    tags = new int[slots];
    lastRequests = new long[slots];
    lengths = new byte[slots];
  }

  /** Continues the streak that was left under {@code name}, and leaves it under {@code next}. */
  int extend(long name, long next, long request) {
    int from = slot(name);
    boolean goesOn = tags[from] == tag(name) && request - lastRequests[from] - 1 <= withinRequests;
    int length = goesOn ? Math.min(lengths[from] + 1, LONGEST) : 0;
    int to = slot(next);
    tags[to] = tag(next);
    lastRequests[to] = request;
    lengths[to] = (byte) length;
    return length;
  }

  private int slot(long name) {
    return Math.floorMod((int) name, tags.length);
  }

  /** Never zero, which is what an empty slot holds. */
  private static int tag(long name) {
    return (int) (name >>> 32) | 1;
  }
}
