package io.sealgate.advisor;

/**
 * What the volume's requests would have come to under one choice.
 *
 * @param engineSeconds the engine's CPU time, with no network, disk or metadata service
 * @param throughputBytesPerSecond clients' bytes, read and written, for each of those seconds
 * @param integrityBandwidthBytesPerBlock the index pages moved for each block that a request
 *     touches
 * @param storedBytes the live blocks and their integrity bytes, with no garbage
 */
public record Prediction(
    String scheme,
    int blockSizeBytes,
    double engineSeconds,
    long throughputBytesPerSecond,
    double integrityBandwidthBytesPerBlock,
    long integrityBytes,
    long storedBytes) {

  public Choice choice() {
    return new Choice(scheme, blockSizeBytes);
  }
}
