package io.sealgate.engine.blockmap;

import io.sealgate.engine.IntegrityException;
import java.io.IOException;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a new tree from an old one and changes. The two share every page that is untouched. */
public final class TreeEditor {
  /** Puts a page in new space. */
  public interface PageSink {
    PageRef write(int level, MapPage page) throws IOException;
  }

  /** The old tree's pages. */
  public interface Source {
    /** An {@link IntegrityException} means that the page is past reading, and has been reported. */
    MapPage load(PageRef ref, long block) throws IOException;

    void replaced(PageRef ref);
  }

  private final Source pages;
  private final Changes<StoredBlock> changes;
  private final PageSink sink;

  private TreeEditor(Source pages, Changes<StoredBlock> changes, PageSink sink) {
    this.pages = pages;
    this.changes = changes;
    this.sink = sink;
  }

  /** Null stands for the empty tree. Damaged pages do not stop this; see {@link Link}. */
  public static @Nullable Link apply(
      @Nullable Link tree, Changes<StoredBlock> changes, Source pages, PageSink sink)
      throws IOException {
    return new TreeEditor(pages, changes, sink).edit(tree, Levels.TOP, 0);
  }

  private @Nullable Link edit(@Nullable Link old, int level, long from) throws IOException {
    long to = from + Levels.span(level);
    Link kept = old == null || changes.trimsAll(from, to) ? null : old;
    if (changes.nextWritten(from, to) == to && (kept == null || !changes.trimsSome(from, to))) {
      return kept;
    }
    Link edited = level == Levels.LEAF ? editLeaf(kept, from, to) : editBranch(kept, level, from);
    if (old != null && !old.equals(edited)) {
      pages.replaced(old.page());
    }
    return edited;
  }

  private @Nullable Link editBranch(@Nullable Link old, int level, long from) throws IOException {
    Branch base = old == null ? null : (Branch) open(old.page(), level, from);
    @Nullable Link[] links = new Link[Levels.SLOTS];
    boolean same = true;
    for (int slot = 0; slot < Levels.SLOTS; slot++) {
      Link before = base == null ? null : base.link(slot);
      links[slot] = edit(before, level - 1, from + slot * Levels.span(level - 1));
      same &= Objects.equals(before, links[slot]);
    }
    if (same) {
      return old;
    }
    Branch branch = new Branch(links);
    return branch.isEmpty() ? null : write(level, branch, branch.summary());
  }

  private @Nullable Link editLeaf(@Nullable Link old, long from, long to) throws IOException {
    Window<StoredBlock> changed = new Window<>(from, to);
    changes.settle(changed, from, to);
    Leaf base =
        old != null && changed.isOpen(from, to) ? (Leaf) open(old.page(), Levels.LEAF, from) : null;
    @Nullable StoredBlock[] blocks = new StoredBlock[Levels.SLOTS];
    BitSet inherited = new BitSet();
    boolean onlyHolesTrimmed = base != null;
    for (int slot = 0; slot < Levels.SLOTS; slot++) {
      if (base != null && changed.isOpen(from + slot, from + slot + 1)) {
        blocks[slot] = base.block(slot);
        inherited.set(slot, base.inherits(slot));
      } else {
        blocks[slot] = changed.get(from + slot);
        onlyHolesTrimmed &= blocks[slot] == null && base != null && base.isHole(slot);
      }
    }
    if (onlyHolesTrimmed) {
      return old;
    }
    Leaf leaf = new Leaf(blocks, inherited, base == null ? null : base.ancestor());
    Summary summary = leaf.summary();
    return summary.mappedBytes() == 0 && inherited.isEmpty()
        ? null
        : write(Levels.LEAF, leaf, summary);
  }

  private MapPage open(PageRef ref, int level, long from) throws IOException {
    if (ref.level() == level) {
      try {
        return pages.load(ref, from);
      } catch (IntegrityException e) {
        return inheriting(ref, level);
      }
    }
    return inheriting(ref, level);
  }

  private static MapPage inheriting(PageRef ancestor, int level) {
    return level == Levels.LEAF ? Leaf.inheriting(ancestor) : Branch.inheriting(ancestor);
  }

  private Link write(int level, MapPage page, Summary summary) throws IOException {
    PageRef ref = sink.write(level, page);
    return new Link(ref, summary.withPage(ref));
  }
}
