package io.sealgate.engine.volume;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blockmap.Addresses;
import io.sealgate.engine.blockmap.Changes;
import io.sealgate.engine.blockmap.Levels;
import io.sealgate.engine.blockmap.Link;
import io.sealgate.engine.blockmap.PageRef;
import io.sealgate.engine.blockmap.StoredBlock;
import io.sealgate.engine.blockmap.Stretch;
import io.sealgate.engine.blockmap.TreeReader;
import io.sealgate.engine.blockmap.Window;
import io.sealgate.engine.cipher.Scratch;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.seal.BlockSize;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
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
  private final Supplier<Layout> layout;
  private final long batchBytes;
  private long cursor;

  Rewriter(
      TreeWriter writer,
      TreeReader trees,
      BlockOpener opener,
      DamageCheck check,
      LongSupplier sizeBytes,
      Supplier<Layout> layout,
      long batchBytes) {
    this.writer = writer;
    this.trees = trees;
    this.opener = opener;
    this.check = check;
    this.sizeBytes = sizeBytes;
    this.layout = layout;
    this.batchBytes = batchBytes;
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
          log.write(sealedAgain(moving, log.sealing()), batch);
          return stretch.to();
        });
  }

  /** Names in the tree itself what it inherits, as far as that can be verified by now. */
  void adoptInherited() throws IOException {
    writer.revise((tree, log) -> {
      // No host can overwrite what lies past the end, and nothing was ever written there.
      Changes<StoredBlock> beyond = new Changes<>();
      long next = 0;
      for (BlockSize size : layout.get().sizes()) {
        beyond.trim(next, Addresses.first(size));
        next = Addresses.after(size, sizeBytes.getAsLong());
      }
      beyond.trim(next, Levels.MAX_BLOCKS);
      return beyond;
    });
    walk(Stretch::inherits, this::adopt);
  }

  private long adopt(
      Stretch stretch, @Nullable Link tree, SealingLog log, Changes<StoredBlock> batch)
      throws IOException {
    if (stretch.from() >= Addresses.end(BlockSize.KIB_64)) {
      batch.trim(stretch.from(), stretch.to());
      return stretch.to();
    }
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
      return Addresses.after(Addresses.sizeAt(stretch.from()), e.offsetBytes() + e.lengthBytes());
    }
  }

  /** Leaves out the damaged blocks. No plaintext is held for longer than it takes to seal it. */
  private Collection<SealedBlock> sealedAgain(Window<StoredBlock> window, Sealing sealing)
      throws IOException {
    BlockSize size = Addresses.sizeAt(window.from());
    SortedMap<Long, SealedBlock> sealed = new ConcurrentSkipListMap<>();
    BlockSink resealing =
        (address, source) -> {
          try (Scratch plain = Scratch.borrow(size.bytes())) {
            boolean filled = source.fill(plain.bytes(), 0);
            if (filled) {
              sealed.put(address, sealing.seal(address, plain.bytes(), 0));
            }
            return filled;
          }
        };
    while (true) {
      try {
        return check.runPastUnreadable(() -> {
          sealed.keySet().forEach(done -> window.forget(done, done + 1));
          opener.open(window, KeptBlocks.Use.NONE, resealing);
          return sealed.values();
        });
      } catch (IntegrityException e) {
        window.forget(
            Addresses.of(size, e.offsetBytes()),
            Addresses.after(size, e.offsetBytes() + e.lengthBytes()));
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
    long batchBlocks = batchBytes / layout.get().sizes().getLast().bytes();
    for (int taken = 0; taken < STRETCHES_PER_BATCH && batch.count() <= batchBlocks; taken++) {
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
