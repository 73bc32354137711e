package io.sealgate.advisor;

/** How a block volume cuts its blobs: they grow with what it holds, up to the backend's size. */
record Blobs(double largestBytes) {
  private static final double SMALLEST_BYTES = 1 << 20;

  private static final double PER_VOLUME = 32;

  /** The engine goes by its tree, which is behind while the volume fills. */
  private static final double PER_FILLING_VOLUME = 40;

  double bytesAt(double liveBytes) {
    return Math.min(largestBytes, Math.max(SMALLEST_BYTES, liveBytes / PER_VOLUME));
  }

  /** How many it takes to fill an empty volume with so much. */
  double toFill(double liveBytes) {
    double growingFrom = PER_FILLING_VOLUME * SMALLEST_BYTES;
    double growingTo = PER_FILLING_VOLUME * Math.max(SMALLEST_BYTES, largestBytes);
    return Math.min(liveBytes, growingFrom) / SMALLEST_BYTES
        + PER_FILLING_VOLUME * Math.log(Math.clamp(liveBytes, growingFrom, growingTo) / growingFrom)
        + Math.max(0, liveBytes - growingTo) / largestBytes;
  }
}
