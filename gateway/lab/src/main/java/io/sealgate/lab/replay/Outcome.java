package io.sealgate.lab.replay;

import io.sealgate.engine.plaintext.Grouping;

/**
 * What one replay measured.
 *
 * @param ioNanos spent in the volume's calls, a last flush included
 * @param all the share of the touched blocks that was held in plaintext between requests
 * @param written the part of that which came from writes, as a share of the same whole
 * @param hits the blocks that reads took from kept plaintext, out of {@code blocksRead}
 * @param integrityBytes stored at the end
 * @param integrityTrafficBytes pages and deltas that were fetched or stored
 */
public record Outcome(
    Setting setting,
    long ioNanos,
    Vulnerability all,
    Vulnerability written,
    long hits,
    long blocksRead,
    long integrityBytes,
    long integrityTrafficBytes,
    Grouping grouping) {
  /** A share from 0 to 1, looked at after each request. */
  public record Vulnerability(double average, double maximum) {}

  public double hitRate() {
    return blocksRead == 0 ? 0 : (double) hits / blocksRead;
  }
}
