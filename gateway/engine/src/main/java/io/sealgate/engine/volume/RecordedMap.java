package io.sealgate.engine.volume;

import io.sealgate.engine.blockmap.Changes;
import io.sealgate.engine.blockmap.Link;
import io.sealgate.engine.blockmap.Replay;
import io.sealgate.engine.blockmap.StoredBlock;
import io.sealgate.engine.blockmap.Summary;
import io.sealgate.engine.blockmap.TreeReader;
import io.sealgate.engine.blockmap.Window;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The volume as its root has it: the tree, and over it the journal's changes. Thread-safe.
 *
 * <p>Changes move only downwards, and arrive below before they leave above, so a lookup from the
 * top finds the latest.
 */
final class RecordedMap {
  /** The tree that lay beneath the journal at one moment. */
  interface Beneath {
    void settle(Window<StoredBlock> window) throws IOException;
  }

  private final TreeReader trees;
  private final Lock lock = new ReentrantLock();
  private Changes<StoredBlock> recent;
  private Changes<StoredBlock> folding = new Changes<>();
  private volatile @Nullable Link tree;

  RecordedMap(TreeReader trees, Replay state) {
    this.trees = trees;
    this.recent = state.changes();
    this.tree = state.tree();
  }

  @Nullable Link tree() {
    return tree;
  }

  Summary summary() {
    return Link.summaryOf(tree);
  }

  /** Settles what the journal has for all the windows at one moment. The tree has the rest. */
  Beneath settleJournal(List<Window<StoredBlock>> windows) {
    lock.lock();
    try {
      for (Window<StoredBlock> window : windows) {
        recent.settle(window, window.from(), window.to());
        folding.settle(window, window.from(), window.to());
      }
      Link beneath = tree;
      return window -> trees.settle(beneath, window);
    } finally {
      lock.unlock();
    }
  }

  /** As {@link TreeReader#skipHoles}. */
  long skipHoles(long from, long to) throws IOException {
    Link beneath;
    long written;
    lock.lock();
    try {
      written = folding.nextWritten(from, recent.nextWritten(from, to));
      beneath = tree;
    } finally {
      lock.unlock();
    }
    return trees.skipHoles(beneath, from, written);
  }

  void add(Changes<StoredBlock> changes) {
    lock.lock();
    try {
      recent.addAll(changes);
    } finally {
      lock.unlock();
    }
  }

  /** Sets all changes so far aside for folding. They stay as they are until the next call. */
  Changes<StoredBlock> freeze() {
    lock.lock();
    try {
      if (folding.isEmpty()) {
        folding = recent;
      } else {
        folding.addAll(recent);
      }
      recent = new Changes<>();
      return folding;
    } finally {
      lock.unlock();
    }
  }

  void replaceTree(@Nullable Link newTree, boolean holdsFrozen) {
    lock.lock();
    try {
      tree = newTree;
      if (holdsFrozen) {
        folding = new Changes<>();
      }
    } finally {
      lock.unlock();
    }
  }
}
