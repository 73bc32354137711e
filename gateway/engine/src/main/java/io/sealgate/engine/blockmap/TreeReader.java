package io.sealgate.engine.blockmap;

import io.sealgate.engine.IntegrityException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks blocks up in one volume's trees. Thread-safe. */
public final class TreeReader {
  /**
   * A path is six pages long, and up to seven longer for each damaged page that it inherits from.
   */
  static final int MOST_PAGES_ON_A_PATH = 512;

  private record Replayed(PageRef head, Replay state) {}

  private final MapPages pages;

  /** Only an inherited link leads to a delta, so one is nearly always enough. */
  private volatile @Nullable Replayed lastReplayed;

  public TreeReader(MapPages pages) {
    this.pages = pages;
  }

  /** Settles all the window's open blocks. */
  public void settle(@Nullable Link tree, Window<StoredBlock> window) throws IOException {
    settle(tree, window, window.from(), window.to(), 0);
  }

  private void settle(
      @Nullable Link link, Window<StoredBlock> window, long from, long to, int depth)
      throws IOException {
    if (link == null) {
      window.offerHoles(from, to);
    } else if (window.isOpen(from, to)) {
      PageRef ref = follow(link, depth, from);
      switch (ref.level()) {
        case Levels.DELTA -> {
          Replay state = replay(ref);
          state.changes().settle(window, from, to);
          settle(state.tree(), window, from, to, depth + 1);
        }
        case Levels.LEAF -> settleInLeaf((Leaf) pages.load(ref, from), window, from, to, depth);
        default -> {
          Branch branch = (Branch) pages.load(ref, from);
          for (long start = from; start < to; ) {
            long end = Math.min(to, Levels.end(ref.level() - 1, start));
            settle(child(branch, ref.level(), start), window, start, end, depth + 1);
            start = end;
          }
        }
      }
    }
  }

  private void settleInLeaf(Leaf leaf, Window<StoredBlock> window, long from, long to, int depth)
      throws IOException {
    for (long block = from; block < to; block++) {
      int slot = Levels.slot(Levels.LEAF, block);
      if (!leaf.inherits(slot)) {
        window.offer(block, leaf.block(slot));
      }
    }
    PageRef ancestor = leaf.ancestor();
    if (ancestor != null) {
      settle(Link.inherited(ancestor), window, from, to, depth + 1);
    }
  }

  /** Skips holes: all from {@code from} up to the result are holes, and that one may be too. */
  public long skipHoles(@Nullable Link tree, long from, long to) throws IOException {
    return skipHoles(tree, from, to, 0);
  }

  private long skipHoles(@Nullable Link link, long from, long to, int depth) throws IOException {
    if (link == null || from == to) {
      return to;
    }
    PageRef ref = follow(link, depth, from);
    if (ref.level() == Levels.DELTA) {
      Replay state = replay(ref);
      return skipHoles(state.tree(), from, state.changes().nextWritten(from, to), depth + 1);
    }
    MapPage page = pages.load(ref, from);
    for (long start = from; start < to; ) {
      if (page instanceof Leaf leaf) {
        if (!leaf.isHole(Levels.slot(Levels.LEAF, start))) {
          return start;
        }
        start++;
      } else {
        long end = Math.min(to, Levels.end(ref.level() - 1, start));
        start = skipHoles(child((Branch) page, ref.level(), start), start, end, depth + 1);
        if (start < end) {
          return start;
        }
      }
    }
    return to;
  }

  private static PageRef follow(Link link, int depth, long block) throws IntegrityException {
    if (depth == MOST_PAGES_ON_A_PATH) {
      throw link.page().failure("the tree is deeper than any that is written", block);
    }
    return link.page();
  }

  private static @Nullable Link child(Branch branch, int level, long block)
      throws IntegrityException {
    Link child = branch.link(Levels.slot(level, block));
    checkCovers(child, level - 1, block);
    return child;
  }

  /** A page of a lower level has fewer blocks than its place in the tree. */
  private static void checkCovers(@Nullable Link link, int level, long block)
      throws IntegrityException {
    if (link != null && link.page().level() < level) {
      throw link.page().failure("the tree skips a level", block);
    }
  }

  private Replay replay(PageRef head) throws IOException {
    Replayed last = lastReplayed;
    if (last == null || !last.head().equals(head)) {
      last = new Replayed(head, Replay.from(head, pages));
      lastReplayed = last;
    }
    return last.state();
  }

  /** The first leaf or inherited link that reaches past {@code from}. */
  public Optional<Stretch> nextStretch(@Nullable Link tree, long from) throws IOException {
    return Optional.ofNullable(
        from < Levels.MAX_BLOCKS ? nextStretch(tree, Levels.TOP, from, new ArrayList<>()) : null);
  }

  private @Nullable Stretch nextStretch(
      @Nullable Link link, int level, long from, List<PageRef> path) throws IOException {
    if (link == null) {
      return null;
    }
    checkCovers(link, level, from);
    long end = Levels.end(level, from);
    if (link.page().level() > level) {
      return new Stretch(from, end, path, null);
    }
    path.add(link.page());
    MapPage page = pages.load(link.page(), from);
    if (page instanceof Leaf leaf) {
      return new Stretch(Levels.start(level, from), end, path, leaf);
    }
    for (long start = from; start < end; start = Levels.end(level - 1, start)) {
      Link child = ((Branch) page).link(Levels.slot(level, start));
      Stretch found = nextStretch(child, level - 1, start, path);
      if (found != null) {
        return found;
      }
    }
    path.removeLast();
    return null;
  }
}
