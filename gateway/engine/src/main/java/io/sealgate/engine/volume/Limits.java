package io.sealgate.engine.volume;

/**
 * What bounds a volume's memory and its replay. Tests shrink these to reach every path quickly.
 *
 * @param phaseBytes the dirty limit: a phase that holds this much is recorded before it takes more
 * @param journalDeltas with the next two: at this much, the journal is folded into the tree; at
 *     twice as much, writes wait for that
 * @param counterSteps an epoch ends once its counters change value at this many places
 * @param smallestBlobBytes blobs grow with the volume's content, from this size
 * @param censusBlobs how many blobs one walk through the tree counts
 * @param batchBytes how much compaction moves in one commit
 */
record Limits(
    long phaseBytes,
    int journalDeltas,
    int journalChanges,
    int journalBlobs,
    long epochBytes,
    int counterSteps,
    long smallestBlobBytes,
    int censusBlobs,
    long batchBytes) {
  static final Limits DEFAULT =
      new Limits(16 << 20, 2048, 32_768, 256, 64L << 30, 65_536, 1 << 20, 65_536, 32 << 20);
}
