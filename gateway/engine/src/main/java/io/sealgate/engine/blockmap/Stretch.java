package io.sealgate.engine.blockmap;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One stop on a walk through a tree: a leaf's blocks, or a range that is inherited whole. */
public final class Stretch {
  private final long from;
  private final long to;
  private final List<PageRef> path;
  private final @Nullable Leaf leaf;

  Stretch(long from, long to, List<PageRef> path, @Nullable Leaf leaf) {
    this.from = from;
    this.to = to;
    this.path = path;
    this.leaf = leaf;
  }

  public long from() {
    return from;
  }

  public long to() {
    return to;
  }

  /** The pages that lead here, from the top down. */
  public List<PageRef> path() {
    return path;
  }

  /** Whether some blocks here are not named, but left to an older page; see {@link Link}. */
  public boolean inherits() {
    return leaf == null || leaf.ancestor() != null;
  }

  public @Nullable StoredBlock block(long block) {
    return leaf == null ? null : leaf.block(Levels.slot(Levels.LEAF, block));
  }
}
