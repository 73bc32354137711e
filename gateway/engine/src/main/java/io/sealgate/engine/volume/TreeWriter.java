package io.sealgate.engine.volume;

import io.sealgate.engine.blockmap.Changes;
import io.sealgate.engine.blockmap.Link;
import io.sealgate.engine.blockmap.MapPage;
import io.sealgate.engine.blockmap.MapPages;
import io.sealgate.engine.blockmap.PageRef;
import io.sealgate.engine.blockmap.StoredBlock;
import io.sealgate.engine.blockmap.TreeEditor;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes a volume's trees, one after another, while hosts go on writing to the journal above.
 * Whatever it puts in the tree therefore loses to their writes, with no lock between the two.
 * Thread-safe.
 */
final class TreeWriter {
  /** Says what to change in a tree, and may write blocks for that. */
  interface Revision {
    Changes<StoredBlock> of(@Nullable Link tree, SealingLog log) throws IOException;
  }

  private final Journal journal;
  private final RecordedMap map;
  private final TreeEditor.Source oldPages;
  private final SealingLog log;
  private final Lock lock = new ReentrantLock(true);

  TreeWriter(Journal journal, RecordedMap map, MapPages pages, DamageCheck check, SealingLog log) {
    this.journal = journal;
    this.map = map;
    this.oldPages =
        new TreeEditor.Source() {
          @Override
          public MapPage load(PageRef ref, long block) throws IOException {
            return check.runPastUnreadable(() -> pages.load(ref, block));
          }

          @Override
          public void replaced(PageRef ref) {
            pages.forget(ref);
          }
        };
    this.log = log;
  }

  /** Folds the journal into the tree, if {@code needed} still holds when its turn has come. */
  void foldIf(BooleanSupplier needed) throws IOException {
    if (needed.getAsBoolean()) {
      lock.lock();
      try {
        if (needed.getAsBoolean()) {
          fold(journal.freeze(false));
        }
      } finally {
        lock.unlock();
      }
    }
  }

  void foldIfDue() throws IOException {
    foldIf(() -> journal.fullness() >= 1);
  }

  /**
   * Returns a sequence number. The blobs added up to it are complete, and only the tree reaches
   * into them; no later tree reaches any that the present one does not.
   */
  long foldIntoNewBlobs() throws IOException {
    lock.lock();
    try {
      log.blobs().abandon();
      Journal.Frozen frozen = journal.freeze(true);
      fold(frozen);
      return frozen.sequence;
    } finally {
      lock.unlock();
    }
  }

  /** No fold comes between the tree that the revision sees and the one that it changes. */
  void revise(Revision revision) throws IOException {
    lock.lock();
    try {
      replaceTree(revision, null);
    } finally {
      lock.unlock();
    }
  }

  /** Waits for any revision under way. */
  void awaitRevision() throws DetachedException {
    lock.lock();
    try {
      journal.checkAttached();
    } finally {
      lock.unlock();
    }
  }

  /** Runs the action between two trees, after which the next begins a new blob. */
  void betweenBlobs(Runnable action) {
    lock.lock();
    try {
      log.blobs().abandon();
      action.run();
    } finally {
      lock.unlock();
    }
  }

  void closeBlob() {
    betweenBlobs(() -> {});
  }

  private void fold(Journal.Frozen frozen) throws IOException {
    replaceTree((tree, unused) -> frozen.changes, frozen);
  }

  private void replaceTree(Revision revision, Journal.@Nullable Frozen folded) throws IOException {
    boolean done = false;
    try {
      journal.checkAttached();
      Changes<StoredBlock> changes = revision.of(map.tree(), log);
      Link tree = TreeEditor.apply(map.tree(), changes, oldPages, log);
      if (folded != null || !Objects.equals(tree, map.tree())) {
        log.blobs().sync();
        journal.replaceTree(tree, folded, log.blobs());
      }
      done = true;
    } finally {
      if (!done) {
        log.blobs().abandon();
      }
    }
  }
}
