package io.sealgate.advisor;

import io.sealgate.contract.Requests;
import io.sealgate.contract.Workload;

/** A block volume. The constants that count copies and entries were fitted to the engine. */
final class DiskModel implements Model {
  private static final double COPIES_PER_WRITE = 4;
  private static final double COPIES_PER_READ = 3;
  private static final double ENTRIES_PER_COMMIT = 60;
  private static final double ENTRIES_PER_WRITE = 10;
  private static final double ENTRIES_PER_READ = 20;
  private static final double ENTRIES_PER_SEALED_BLOCK = 7;
  private static final double ENTRIES_PER_OPENED_BLOCK = 3;
  private static final double ENTRIES_PER_MOVED_BLOCK = 100;

  /** A delta with no blocks, and what each write adds to it besides its leaves. */
  private static final double DELTA_BYTES = 260;

  private static final double DELTA_BYTES_PER_WRITE = 12;

  /** The journal is folded into the tree after this many commits, or changed blocks. */
  private static final double FOLD_COMMITS = 2048;

  private static final double FOLD_BLOCKS = 32_768;

  /** The blocks whose pages a gateway's cache holds. */
  private static final double CACHED_BLOCKS = 512 << 10;

  private final Disk disk;
  private final Workload workload;

  DiskModel(Disk disk, Workload workload) {
    this.disk = disk;
    this.workload = workload;
  }

  /** Nearly all pages that a volume writes are deltas, one for each commit. */
  static double commitsPerWrite(Workload workload) {
    double pages = workload.getPages().getWritten();
    return pages == 0 ? 1 : Math.min(1, pages / Math.max(1, workload.getWrites().getCount()));
  }

  @Override
  public Outcome predict(Choice choice, Prices prices) {
    int blockBytes = choice.blockSizeBytes();
    BlockMap map = disk.map(choice);
    double integrityBytes = disk.integrityBytes(choice);
    double meanPageBytes = integrityBytes / Math.max(1, map.pages());
    Blend blend = Blend.ofBlocks(workload.getWritten(), choice);
    double seal =
        prices.seal(choice, blend)
            + prices.copy(COPIES_PER_WRITE * blockBytes)
            + prices.bookkeeping(ENTRIES_PER_SEALED_BLOCK);
    double open =
        prices.open(choice, blend)
            + prices.copy(COPIES_PER_READ * blockBytes)
            + prices.bookkeeping(ENTRIES_PER_OPENED_BLOCK);

    Requests writes = workload.getWrites();
    double commits = writes.getCount() * commitsPerWrite(workload);
    double sealed = choice.in(writes.getBlocksByBlockSizeList());
    // A write to part of a block has to open the rest, unless that is a hole.
    double merged = choice.in(writes.getPartialBlocksByBlockSizeList());
    merged *= Math.max(0, 1 - map.blocks() / Math.max(1, sealed));
    double moved = disk.movedBytes(choice) / blockBytes;
    double folds = Math.max(1, Math.max(commits / FOLD_COMMITS, sealed / FOLD_BLOCKS));
    double scattered = writes.getCount() - writes.getSequential();
    double foldedPages = Math.min(folds * map.pages(), scattered + sealed / BlockMap.SLOTS);
    double writtenPageBytes =
        commits * DELTA_BYTES
            + writes.getCount() * DELTA_BYTES_PER_WRITE
            + sealed * blend.withLeaf() * choice.traits().leafBytes()
            + foldedPages * meanPageBytes;
    double writeNanos =
        prices.bookkeeping(commits * ENTRIES_PER_COMMIT + writes.getCount() * ENTRIES_PER_WRITE)
            + (sealed + moved) * seal
            + (merged + moved) * open
            + prices.bookkeeping(moved * ENTRIES_PER_MOVED_BLOCK)
            + prices.pages(0, writtenPageBytes);

    Requests reads = workload.getReads();
    double opened = choice.in(reads.getBlocksByBlockSizeList());
    double missShare = Math.max(0, 1 - CACHED_BLOCKS / Math.max(1, map.blocks()));
    double loadedPages =
        missShare * (reads.getCount() - reads.getSequential() + opened / BlockMap.SLOTS);
    double readNanos =
        prices.bookkeeping(reads.getCount() * ENTRIES_PER_READ)
            + opened * open
            + prices.pages(loadedPages, loadedPages * meanPageBytes)
            + prices.bookkeeping(loadedPages * BlockMap.SLOTS);

    return new Outcome(
        readNanos,
        writeNanos,
        writtenPageBytes + loadedPages * meanPageBytes,
        map.blocks() * blockBytes,
        integrityBytes);
  }
}
