package io.sealgate.lab.replay;

import io.sealgate.lab.rig.SeededContent;

/** What a replay writes, since a trace holds no contents. */
public enum Content {
  TEXT(0),
  /** Half text and half random, in runs of 64 KiB. */
  MIXED(0.5),
  RANDOM(1);

  private final double randomShare;

  Content(double randomShare) {
    this.randomShare = randomShare;
  }

  SeededContent seeded(long seed) {
    return SeededContent.mixed(seed, randomShare);
  }
}
