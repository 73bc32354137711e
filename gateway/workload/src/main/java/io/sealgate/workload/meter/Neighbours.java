package io.sealgate.workload.meter;

import io.sealgate.engine.plaintext.Access;

/**
 * Finds the requests that begin where a recent one ended. Requests are counted when they finish, so
 * a successor that overtook its predecessor is found when the predecessor comes. For one thread.
 */
final class Neighbours {
  /** Of requests that came longer ago, too many would be neighbours by chance. */
  private static final int RECENT_REQUESTS = 64;

  private static final int SLOTS = 256;

  // Each slot is a place's hash and a time. A collision forgets the older place.
  private final long[] endsAndRequestNumbers = new long[2 * SLOTS];
  private final long[] startsAndFinishNanos = new long[2 * SLOTS];
  private long requests;

  /** Returns how many requests this one shows to be sequential: itself, its successor, or both. */
  int add(Access access, boolean startsObject, long startNanos, long endNanos) {
    long seed = Places.seedOf(access.file());
    long start = Places.hash(seed, access.offsetBytes());
    long end = Places.hash(seed, access.offsetBytes() + access.lengthBytes());
    requests++;
    int found = 0;
    if (startsObject || take(endsAndRequestNumbers, start, requests - RECENT_REQUESTS)) {
      found++;
    } else {
      put(startsAndFinishNanos, start, endNanos);
    }
    if (take(startsAndFinishNanos, end, startNanos + 1)) {
      found++;
    } else {
      put(endsAndRequestNumbers, end, requests);
    }
    return found;
  }

  private static boolean take(long[] table, long place, long notBefore) {
    int slot = slotOf(place);
    if (table[slot] != place || table[slot + 1] - notBefore < 0) {
      return false;
    }
    table[slot] = 0;
    return true;
  }

  private static void put(long[] table, long place, long time) {
    int slot = slotOf(place);
    table[slot] = place;
    table[slot + 1] = time;
  }

  private static int slotOf(long place) {
    return 2 * ((int) place & (SLOTS - 1));
  }
}
