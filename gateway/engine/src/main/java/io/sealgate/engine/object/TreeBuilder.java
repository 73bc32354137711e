package io.sealgate.engine.object;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.Extent;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.index.PageMeter;
import io.sealgate.engine.seal.HashLabel;
import io.sealgate.engine.seal.PageSealer;
import io.sealgate.engine.tree.BranchPage;
import io.sealgate.engine.tree.Page;
import io.sealgate.engine.tree.PageHash;
import io.sealgate.engine.tree.Subtree;
import java.util.ArrayList;
import java.util.List;

/**
 * Grows a tree from its lowest pages, left to right, holding one unfinished page for each level. A
 * full page is stored only once another child arrives, since until then it may yet be the top.
 */
final class TreeBuilder {
  private final PageSealer sealer;
  private final SealedStream stream;
  private final PageIndex index;
  private final PageMeter meter;
  private final List<List<Subtree>> levels = new ArrayList<>();
  private long pageBytes;

  TreeBuilder(PageSealer sealer, SealedStream stream, PageIndex index, PageMeter meter) {
    this.meter = meter;
    this.sealer = sealer;
    this.stream = stream;
    this.index = index;
  }

  /** Stores a lowest page that is not the last, before any other page. */
  void add(Page page, long lengthBytes) throws UnavailableException {
    addChild(0, store(page, lengthBytes, HashLabel.NODE));
  }

  /** Stores the last lowest page and all above it. Everything is durable on return. */
  Subtree finish(Page last, long lengthBytes) throws UnavailableException {
    if (levels.isEmpty()) {
      return store(last, lengthBytes, HashLabel.ROOT);
    }
    add(last, lengthBytes);
    for (int level = 0; level < levels.size() - 1; level++) {
      addChild(level + 1, storeLevel(level, HashLabel.NODE));
    }
    return storeLevel(levels.size() - 1, HashLabel.ROOT);
  }

  long pageBytes() {
    return pageBytes;
  }

  private void addChild(int level, Subtree child) throws UnavailableException {
    if (level == levels.size()) {
      levels.add(new ArrayList<>());
    }
    if (levels.get(level).size() == BranchPage.MAX_CHILDREN) {
      addChild(level + 1, storeLevel(level, HashLabel.NODE));
    }
    levels.get(level).add(child);
  }

  private Subtree storeLevel(int level, HashLabel label) throws UnavailableException {
    BranchPage page = new BranchPage(levels.get(level));
    levels.get(level).clear();
    return store(page, page.lengthBytes(), label);
  }

  private Subtree store(Page page, long lengthBytes, HashLabel label) throws UnavailableException {
    byte[] sealed = sealer.seal(page.encode());
    Extent where = label == HashLabel.ROOT ? stream.finish(sealed) : stream.appendPage(sealed);
    PageHash hash = PageHash.of(label, sealed);
    pageBytes += sealed.length;
    meter.count(PageMeter.Traffic.WRITTEN, sealed.length);
    // A small part is nearly always read whole, and its page comes along with its blocks.
    if (!stream.isShared()) {
      index.put(hash, sealed);
    }
    return new Subtree(sealer.epoch(), label, lengthBytes, where, hash);
  }
}
