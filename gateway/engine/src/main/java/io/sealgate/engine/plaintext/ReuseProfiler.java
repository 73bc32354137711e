package io.sealgate.engine.plaintext;

import io.sealgate.engine.plaintext.Profile.Group;
import io.sealgate.engine.plaintext.Streams.Position;
import io.sealgate.engine.plaintext.Streams.Traits;
import io.sealgate.engine.seal.BlockSize;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.SplittableRandom;
import java.util.function.LongPredicate;

/**
 * Expects of a block what became of earlier blocks of its stream. It learns from requests alone,
 * whatever was kept. Its time for a request and its memory are bounded, and the same requests
 * always get the same answers.
 */
final class ReuseProfiler implements Forecast {
  private static final int MAX_PROFILES = 8192;

  private final boolean keepsDoubtful;
  private final int blockBytes;
  private final Streams streams;
  private final Watches watches;
  private final SplittableRandom random = new SplittableRandom(0);

  /** The least recently used first. */
  private final LinkedHashMap<Long, Profile> profiles = new LinkedHashMap<>(16, 0.75f, true);

  private long requests;
  private long never;
  private long always;
  private long doubtful;
  private long doubtfulUnsplit;

  ReuseProfiler(KeepPolicy policy, BlockSize blockSize) {
    keepsDoubtful = policy.mode() == KeepPolicy.Mode.REUSE_PERFORMANCE;
    blockBytes = blockSize.bytes();
    streams = new Streams(blockBytes, policy.thresholdRequests());
    watches = new Watches(policy.thresholdRequests());
  }

  @Override
  public LongPredicate expectedAgain(Access access) {
    requests++;
    if (access.lengthBytes() <= 0) {
      return offsetBytes -> false;
    }
    long first = access.offsetBytes() / blockBytes * blockBytes;
    long last = (access.offsetBytes() + access.lengthBytes() - 1) / blockBytes * blockBytes;
    long blocks = (last - first) / blockBytes + 1;
    watches.observe(requests, new Place(access.file(), first), new Place(access.file(), last));

    Traits traits = streams.describe(access, requests);
    boolean keepsLast = decide(traits, Position.LAST, 1);
    boolean keepsFirst = blocks > 1 && decide(traits, Position.FIRST, 1);
    boolean keepsInner = blocks > 2 ? decide(traits, Position.INNER, blocks - 2) : keepsLast;

    if (watches.wantsAnother(random)) {
      long block = first + random.nextLong(blocks) * blockBytes;
      long[] names = traits.names(position(block, first, last));
      watches.add(
          requests,
          new Place(access.file(), block),
          Arrays.stream(names).mapToObj(this::profile).toList());
    }
    return offsetBytes ->
        switch (position(offsetBytes, first, last)) {
          case FIRST -> keepsFirst;
          case INNER -> keepsInner;
          case LAST -> keepsLast;
        };
  }

  Grouping grouping() {
    return new Grouping(never, always, doubtful, doubtfulUnsplit);
  }

  int profileCount() {
    return profiles.size();
  }

  private static Position position(long offsetBytes, long first, long last) {
    if (offsetBytes >= last || first == last) {
      return Position.LAST;
    }
    return offsetBytes <= first ? Position.FIRST : Position.INNER;
  }

  private boolean decide(Traits traits, Position position, long blocks) {
    long[] names = traits.names(position);
    Group whole = group(names[0]);
    Group group = split(names, whole);
    doubtfulUnsplit += whole == Group.DOUBTFUL ? blocks : 0;
    switch (group) {
      case NEVER -> never += blocks;
      case ALWAYS -> always += blocks;
      case DOUBTFUL -> doubtful += blocks;
    }
    return group == Group.ALWAYS || (group == Group.DOUBTFUL && keepsDoubtful);
  }

  /** The finest part that clearly differs from its stream overrules it. */
  private Group split(long[] names, Group whole) {
    for (int i = 1; i < names.length; i++) {
      Group part = group(names[i]);
      if (part != Group.DOUBTFUL && part != whole) {
        return part;
      }
    }
    return whole;
  }

  private Group group(long name) {
    Profile profile = profiles.get(name);
    return profile == null ? Group.DOUBTFUL : profile.group();
  }

  private Profile profile(long name) {
    Profile profile = profiles.computeIfAbsent(name, unknown -> new Profile());
    if (profiles.size() > MAX_PROFILES) {
      profiles.pollFirstEntry();
    }
    return profile;
  }
}
