package io.sealgate.engine.blockmap;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks blocks up in one volume's trees. Thread-safe. */
public final class TreeReader {
  private record Replayed(PageRef head, Replay state) {}

  private final MapPages pages;

  /** Only an inherited link leads to a delta, so one is nearly always enough. */
  private volatile @Nullable Replayed lastReplayed;

  public TreeReader(MapPages pages) {
    this.pages = pages;
  }

  /** Settles all the window's open blocks. */
  public void settle(@Nullable Link tree, Window<StoredBlock> window) throws IOException {
    settle(tree, window, window.from(), window.to());
  }

  private void settle(@Nullable Link link, Window<StoredBlock> window, long from, long to)
      throws IOException {
    if (link == null) {
      window.offerHoles(from, to);
    } else if (window.isOpen(from, to)) {
      PageRef ref = link.page();
      switch (ref.level()) {
        case Levels.DELTA -> {
          Replay state = replay(ref);
          state.changes().settle(window, from, to);
          settle(state.tree(), window, from, to);
        }
        case Levels.LEAF -> settleInLeaf((Leaf) pages.load(ref, from), window, from, to);
        default -> {
          Branch branch = (Branch) pages.load(ref, from);
          for (long start = from; start < to; ) {
            long end = Math.min(to, Levels.end(ref.level() - 1, start));
            settle(branch.link(Levels.slot(ref.level(), start)), window, start, end);
            start = end;
          }
        }
      }
    }
  }

  private void settleInLeaf(Leaf leaf, Window<StoredBlock> window, long from, long to)
      throws IOException {
    for (long block = from; block < to; block++) {
      int slot = Levels.slot(Levels.LEAF, block);
      if (!leaf.inherits(slot)) {
        window.offer(block, leaf.block(slot));
      }
    }
    PageRef ancestor = leaf.ancestor();
    if (ancestor != null) {
      settle(Link.inherited(ancestor), window, from, to);
    }
  }

  /** Skips holes: all from {@code from} up to the result are holes, and that one may be too. */
  public long skipHoles(@Nullable Link link, long from, long to) throws IOException {
    if (link == null || from == to) {
      return to;
    }
    PageRef ref = link.page();
    if (ref.level() == Levels.DELTA) {
      Replay state = replay(ref);
      return skipHoles(state.tree(), from, state.changes().nextWritten(from, to));
    }
    MapPage page = pages.load(ref, from);
    for (long start = from; start < to; ) {
      int slot = Levels.slot(ref.level(), start);
      if (page instanceof Leaf leaf) {
        if (!leaf.isHole(slot)) {
          return start;
        }
        start++;
      } else {
        long end = Math.min(to, Levels.end(ref.level() - 1, start));
        start = skipHoles(((Branch) page).link(slot), start, end);
        if (start < end) {
          return start;
        }
      }
    }
    return to;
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
