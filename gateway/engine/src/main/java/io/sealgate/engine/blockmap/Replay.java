package io.sealgate.engine.blockmap;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.blob.BlobId;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The state that a delta names.
 *
 * @param changes all the deltas that lie over the tree, as one
 * @param changeCount the sum of the deltas' own counts
 * @param blobCount how many blobs the deltas lie in
 */
public record Replay(
    @Nullable Link tree, Changes<StoredBlock> changes, int depth, int changeCount, int blobCount) {
  /** These two are several times what makes writes wait for a fold. */
  static final int MOST_DELTAS = 1 << 16;

  static final int MOST_CHANGES = 1 << 18;

  /** A state with no deltas to replay. */
  public static Replay of(@Nullable Link tree) {
    return new Replay(tree, new Changes<>(), 0, 0, 0);
  }

  /** Fails if any delta does, since it might have changed any block. */
  public static Replay from(PageRef head, MapPages pages) throws IOException {
    Delta newest = load(head, pages);
    int changeCount = newest.changes().count();
    Deque<Delta> deltas = new ArrayDeque<>(List.of(newest));
    Set<BlobId> blobs = new HashSet<>(List.of(head.extent().blob()));
    while (deltas.size() < newest.depth()) {
      if (newest.depth() > MOST_DELTAS || changeCount > MOST_CHANGES) {
        throw head.failure("the journal is longer than any that is written", 0);
      }
      PageRef previous = deltas.getFirst().previous();
      if (previous == null) {
        throw head.failure("the journal is shorter than its last delta says", 0);
      }
      deltas.addFirst(load(previous, pages));
      changeCount += deltas.getFirst().changes().count();
      blobs.add(previous.extent().blob());
    }
    Changes<StoredBlock> changes = new Changes<>();
    deltas.forEach(delta -> changes.addAll(delta.changes()));
    return new Replay(newest.tree(), changes, newest.depth(), changeCount, blobs.size());
  }

  private static Delta load(PageRef ref, MapPages pages) throws IOException {
    if (pages.load(ref, 0) instanceof Delta delta) {
      return delta;
    }
    throw new IntegrityException(
        "the journal leads to a page that is no delta", 0, Addresses.ALL_BYTES);
  }
}
