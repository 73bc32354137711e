package io.sealgate.engine.volume;

import io.sealgate.engine.blockmap.Summary;
import io.sealgate.engine.volume.VolumeAnchor.HeldBlob;

/**
 * When to compact, and how far. All is measured against the live bytes in the tree, which lag
 * behind the journal. The hard mark, one batch of moves and one phase together stay under twice
 * that.
 */
final class SpacePolicy {
  private static final double GOAL = 1.35;
  private static final double DUE = 1.5;
  private static final double HARD = 1.7;
  private static final double MOVED_AT_ONCE = 0.15;

  /** A fuller blob costs too much to move for what that frees. */
  private static final double WORTH_MOVING = 0.8;

  private static final int BLOBS_PER_VOLUME = 32;
  private static final long LARGEST_BLOB_BYTES = 64L << 20;

  /** An idle volume is tidied once that frees this many times what a walk of its tree reads. */
  private static final int GAIN_PER_PAGE_BYTE = 4;

  private final RecordedMap map;
  private final long smallestBlobBytes;

  SpacePolicy(RecordedMap map, long smallestBlobBytes) {
    this.map = map;
    this.smallestBlobBytes = smallestBlobBytes;
  }

  long liveBytes() {
    Summary total = map.summary();
    return total.mappedBytes() + total.pageBytes();
  }

  boolean isAboveGoal(long storedBytes) {
    return exceeds(storedBytes, GOAL, 1);
  }

  boolean isDue(long storedBytes) {
    return exceeds(storedBytes, DUE, 2);
  }

  /** Whether writes should wait for compaction. */
  boolean isPressing(long storedBytes) {
    return exceeds(storedBytes, HARD, 4);
  }

  boolean isWorthTidying(long newGarbageBytes) {
    return newGarbageBytes
        > Math.max(smallestBlobBytes / 4, GAIN_PER_PAGE_BYTE * map.summary().pageBytes());
  }

  /** A garbage collection asks seldom, so it is enough that the walk reads less than it frees. */
  boolean isWorthCollecting(long newGarbageBytes) {
    return newGarbageBytes > map.summary().pageBytes();
  }

  /** A tiny blob counts as mostly empty, so that it is merged with others. */
  double utilisation(HeldBlob blob, long liveBytes) {
    return (double) liveBytes / Math.max(blob.lengthBytes(), smallestBlobBytes / 4);
  }

  boolean isWorthMoving(HeldBlob blob, long liveBytes) {
    return utilisation(blob, liveBytes) < WORTH_MOVING;
  }

  /** How much may be moved before the emptied blobs are dropped, since it is stored twice. */
  long moveBudgetBytes() {
    return Math.max(smallestBlobBytes, (long) (liveBytes() * MOVED_AT_ONCE));
  }

  long blobBytes() {
    return Math.clamp(liveBytes() / BLOBS_PER_VOLUME, smallestBlobBytes, LARGEST_BLOB_BYTES);
  }

  private boolean exceeds(long storedBytes, double factor, int spareBlobs) {
    long live = liveBytes();
    return storedBytes > Math.max((long) (live * factor), live + spareBlobs * smallestBlobBytes);
  }
}
