package io.sealgate.engine.volume;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blockmap.Changes;
import io.sealgate.engine.blockmap.Levels;
import io.sealgate.engine.blockmap.Link;
import io.sealgate.engine.blockmap.PageRef;
import io.sealgate.engine.blockmap.StoredBlock;
import io.sealgate.engine.blockmap.Stretch;
import io.sealgate.engine.blockmap.TreeReader;
import io.sealgate.engine.blockmap.Window;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Changes where a tree's content lies, but not what it is, a batch at a time. For one thread. */
final class Rewriter {
  /** Bounds how long a batch that finds little to do keeps folds waiting. */
  private static final int STRETCHES_PER_BATCH = 1024;

  /** Adds what one stretch needs to a batch, and returns the block at which to go on. */
  private interface Step {
    long take(Stretch stretch, @Nullable Link tree, SealingLog log, Changes<StoredBlock> batch)
        throws IOException;
  }

  private final TreeWriter writer;
  private final TreeReader trees;
  private final BlockOpener opener;
  private final DamageCheck check;
  private final LongSupplier sizeBytes;
  private final int blockBytes;
  private final long batchBlocks;
  private long cursor;

  Rewriter(
      TreeWriter writer,
      TreeReader trees,
      BlockOpener opener,
      DamageCheck check,
      LongSupplier sizeBytes,
      int blockBytes,
      long batchBytes) {
    this.writer = writer;
    this.trees = trees;
    this.opener = opener;
    this.check = check;
    this.sizeBytes = sizeBytes;
    this.blockBytes = blockBytes;
    this.batchBlocks = batchBytes / blockBytes;
  }

  /** Verifies what lies in the blobs and seals it again elsewhere. Damaged blocks stay behind. */
  void evacuate(Set<BlobId> blobs) throws IOException {
    Set<PageRef> replacedPages = new HashSet<>();
    walk(
        stretch -> !stretch.inherits(),
        (stretch, tree, log, batch) -> {
          replacedPages.retainAll(stretch.path());
          boolean pagesMove =
              replacedPages.addAll(
                  stretch.path().stream()
                      .filter(page -> blobs.contains(page.extent().blob()))
                      .toList());
          Window<StoredBlock> moving = new Window<>(stretch.from(), stretch.to());
          for (long block = stretch.from(); block < stretch.to(); block++) {
            StoredBlock stored = stretch.block(block);
            if (stored != null && pagesMove) {
              // Changes nothing, but has the pages above it written anew.
              batch.put(block, stored);
              pagesMove = false;
            }
            if (stored != null && blobs.contains(stored.blob())) {
              moving.offer(block, stored);
            }
          }
          log.write(verified(moving), batch);
          return stretch.to();
        });
  }

  /** Names in the tree itself what it inherits, as far as that can be verified by now. */
  void adoptInherited() throws IOException {
    writer.revise((tree, log) -> {
      // No host can overwrite what lies past the end, and nothing was ever written there.
      Changes<StoredBlock> beyond = new Changes<>();
      beyond.trim(sizeBytes.getAsLong() / blockBytes, Levels.MAX_BLOCKS);
      return beyond;
    });
    walk(Stretch::inherits, this::adopt);
  }

  private long adopt(
      Stretch stretch, @Nullable Link tree, SealingLog log, Changes<StoredBlock> batch)
      throws IOException {
    try {
      long next =
          check.runPastUnreadable(() -> trees.skipHoles(tree, stretch.from(), stretch.to()));
      long end = next == stretch.to() ? next : (next / Levels.SLOTS + 1) * Levels.SLOTS;
      Window<StoredBlock> found =
          check.runPastUnreadable(() -> {
            Window<StoredBlock> window = new Window<>(next, end);
            trees.settle(tree, window);
            return window;
          });
      batch.trim(stretch.from(), end);
      for (long block = next; block < end; block++) {
        StoredBlock stored = found.get(block);
        if (stored != null) {
          batch.put(block, stored);
        }
      }
      return end;
    } catch (IntegrityException e) {
      return (e.offsetBytes() + e.lengthBytes()) / blockBytes;
    }
  }

  private SortedMap<Long, byte[]> verified(Window<StoredBlock> window) throws IOException {
    SortedMap<Long, byte[]> plain = new TreeMap<>();
    if (!window.hasValues()) {
      return plain;
    }
    byte[] content = new byte[Levels.SLOTS * blockBytes];
    openAllButDamaged(window, content);
    for (long block = window.from(); block < window.to(); block++) {
      int at = (int) (block - window.from()) * blockBytes;
      if (window.get(block) != null) {
        plain.put(block, Arrays.copyOfRange(content, at, at + blockBytes));
      }
    }
    return plain;
  }

  /** Takes the damaged blocks out of the window. */
  private void openAllButDamaged(Window<StoredBlock> window, byte[] content) throws IOException {
    while (true) {
      try {
        check.runPastUnreadable(() -> {
          opener.open(window, content, 0);
          return content;
        });
        return;
      } catch (IntegrityException e) {
        window.forget(
            e.offsetBytes() / blockBytes, (e.offsetBytes() + e.lengthBytes()) / blockBytes);
      }
    }
  }

  private void walk(Predicate<Stretch> concerned, Step step) throws IOException {
    for (cursor = 0; cursor < Levels.MAX_BLOCKS; ) {
      writer.revise((tree, log) -> nextBatch(step, concerned, tree, log));
      writer.foldIfDue();
    }
  }

  private Changes<StoredBlock> nextBatch(
      Step step, Predicate<Stretch> concerned, @Nullable Link tree, SealingLog log)
      throws IOException {
    Changes<StoredBlock> batch = new Changes<>();
    for (int taken = 0; taken < STRETCHES_PER_BATCH && batch.count() < batchBlocks; taken++) {
      Optional<Stretch> next = check.runPastUnreadable(() -> trees.nextStretch(tree, cursor));
      if (next.isEmpty()) {
        cursor = Levels.MAX_BLOCKS;
        break;
      }
      Stretch stretch = next.get();
      cursor = concerned.test(stretch) ? step.take(stretch, tree, log, batch) : stretch.to();
    }
    return batch;
  }
}
