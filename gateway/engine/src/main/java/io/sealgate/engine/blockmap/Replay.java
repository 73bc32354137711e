package io.sealgate.engine.blockmap;

import static java.util.Objects.requireNonNull;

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
  /** A state with no deltas to replay. */
  public static Replay of(@Nullable Link tree) {
    return new Replay(tree, new Changes<>(), 0, 0, 0);
  }

  /** Fails if any delta does, since it might have changed any block. */
  public static Replay from(PageRef head, MapPages pages) throws IOException {
    Delta newest = (Delta) pages.load(head, 0);
    Deque<Delta> deltas = new ArrayDeque<>(List.of(newest));
    Set<BlobId> blobs = new HashSet<>(List.of(head.extent().blob()));
    while (deltas.size() < newest.depth()) {
      PageRef previous = requireNonNull(deltas.getFirst().previous());
      deltas.addFirst((Delta) pages.load(previous, 0));
      blobs.add(previous.extent().blob());
    }
    Changes<StoredBlock> changes = new Changes<>();
    int changeCount = 0;
    for (Delta delta : deltas) {
      changes.addAll(delta.changes());
      changeCount += delta.changes().count();
    }
    return new Replay(newest.tree(), changes, newest.depth(), changeCount, blobs.size());
  }
}
