package io.sealgate.engine.plaintext;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** Follows a sample of blocks for as long as the threshold, and tells profiles the outcome. */
final class Watches {
  private static final int EXPECTED_WATCHES = 2048;
  private static final int MAX_WATCHES = 2 * EXPECTED_WATCHES;

  private static final class Watch {
    final Place place;
    final long request;
    final List<Profile> profiles;
    boolean reused;

    Watch(Place place, long request, List<Profile> profiles) {
      this.place = place;
      this.request = request;
      this.profiles = profiles;
    }
  }

  private final long thresholdRequests;
  private final ArrayDeque<Watch> byAge = new ArrayDeque<>();
  private final TreeMap<Place, Watch> awaitingReuse = new TreeMap<>();

  Watches(long thresholdRequests) {
    this.thresholdRequests = thresholdRequests;
  }

  /** Settles the watches that are too old for this request, and marks those that it touches. */
  void observe(long request, Place firstBlock, Place lastBlock) {
    while (!byAge.isEmpty() && request - byAge.getFirst().request - 1 > thresholdRequests) {
      Watch watch = byAge.removeFirst();
      if (!watch.reused) {
        awaitingReuse.remove(watch.place);
      }
      watch.profiles.forEach(profile -> profile.settle(watch.reused));
    }
    Map<Place, Watch> touched = awaitingReuse.subMap(firstBlock, true, lastBlock, true);
    for (var each = touched.values().iterator(); each.hasNext(); ) {
      Watch watch = each.next();
      watch.reused = true;
      watch.profiles.forEach(Profile::sawReuse);
      each.remove();
    }
  }

  /** Chooses at random, since any fixed stride would fall in step with some loop. */
  boolean wantsAnother(SplittableRandom random) {
    return byAge.size() < MAX_WATCHES && random.nextLong(thresholdRequests + 1) < EXPECTED_WATCHES;
  }

  void add(long request, Place block, List<Profile> profiles) {
    Watch watch = new Watch(block, request, profiles);
    byAge.addLast(watch);
    awaitingReuse.put(block, watch);
    profiles.forEach(Profile::watch);
  }
}
