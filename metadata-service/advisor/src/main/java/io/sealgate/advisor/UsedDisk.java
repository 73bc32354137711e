package io.sealgate.advisor;

import io.sealgate.contract.Workload;
import java.util.function.DoubleUnaryOperator;

/**
 * Infers how a block volume lies from its writes and its present figures.
 *
 * <p>Sequential writes are taken to have filled the front, and the others to have fallen at random
 * over a span from the start. That span is the one unknown. If scattered writes mapped blocks of
 * their own, it follows from how many; otherwise from the number of counter intervals. What the
 * model then misses of the present integrity bytes, it is taken to miss under every choice.
 */
final class UsedDisk implements Disk {
  /** Stored bytes stay near this multiple of the live ones, once compaction has set in. */
  private static final double SLACK = 1.45;

  /** Live bytes moved for each byte that scattered writes turn into garbage from then on. */
  private static final double MOVED_PER_GARBAGE_BYTE = 0.8;

  /** Moved blocks are put in order, so a page finds them in fewer blobs. */
  private static final double GATHERED_BY_MOVING = 0.45;

  /** Compaction joins what small sequential writes leave in pieces, but into more blobs. */
  private static final double BLOBS_AFTER_JOINING = 1.9;

  /** Neighbours that are moved together have one counter again. */
  private static final double JOINED_BY_MOVING = 0.6;

  private static final double NEARLY = 0.98;
  private static final double MOST_CORRECTION = 3;

  private final Choice present;
  private final Workload workload;
  private final WritePattern writes;
  private final Blobs blobs;
  private final double commitsPerWrite;
  private final double mappedBytes;
  private final double frontBytes;

  /** No scattered write has hit a block that was already written. */
  private final boolean writtenOnce;

  private final double spanBytes;
  private final double frameCorrection;
  private final double leafCorrection;

  UsedDisk(HeldDisk disk, Choice present, Workload workload, long blobBytes) {
    this.present = present;
    this.workload = workload;
    this.writes = new WritePattern(workload.getWrites());
    this.blobs = new Blobs((double) blobBytes);
    this.commitsPerWrite = DiskModel.commitsPerWrite(workload);
    // The figures come from the tree, which may not have taken in the first writes yet.
    boolean measured = disk.logicalBytes() > 0 && disk.integrityBytes() > 0;
    this.mappedBytes =
        measured
            ? disk.logicalBytes()
            : Math.min(disk.sizeBytes(), workload.getWrites().getBytes());
    double scatteredBytes = writes.scatteredBlocks(present) * present.blockSizeBytes();
    double front = Math.max(writes.sequentialBytes(), mappedBytes - scatteredBytes);
    this.frontBytes = front >= NEARLY * mappedBytes ? mappedBytes : front;
    this.writtenOnce = mappedBytes - frontBytes >= NEARLY * scatteredBytes;
    this.spanBytes = measured ? fitSpan(disk, scatteredBytes) : mappedBytes;

    BlockMap map = map(present);
    double leafBytes = map.leafBytes(present);
    // Where every block has a leaf, only the frame can be wrong.
    boolean exactLeaves = !present.traits().dependsOnContents();
    this.leafCorrection =
        !measured || exactLeaves
            ? 1
            : correction(disk.integrityBytes() / (map.frameBytes() + leafBytes));
    this.frameCorrection =
        measured && exactLeaves
            ? correction((disk.integrityBytes() - leafBytes) / map.frameBytes())
            : leafCorrection;
  }

  @Override
  public BlockMap map(Choice choice) {
    int blockBytes = choice.blockSizeBytes();
    double pageBytes = (double) blockBytes * BlockMap.SLOTS;
    double frontBlocks = frontBytes / blockBytes;
    double beyondBytes = Math.max(0, spanBytes - frontBytes);
    double beyondBlocks = beyondBytes / blockBytes * coverage(choice);
    double blocks = frontBlocks + beyondBlocks;
    double beyondPages =
        beyondBytes / pageBytes * coverage(writes.stretchesTouched(pageBytes) * pageBytes);
    double pages = Math.ceil(frontBytes / pageBytes + beyondPages);

    Scatter scatter = scatter(choice, spanBytes);
    double scatteredBlobs = scatteredBlobs(choice, blocks * blockBytes);
    double spanPages = Math.min(pages, Math.ceil(spanBytes / pageBytes));
    double frontBlobs = Math.max(frontBytes / pageBytes, blobs.toFill(frontBytes));
    frontBlobs *= sealsSequentialBlocksOften(choice) ? BLOBS_AFTER_JOINING : 1;
    double frontRuns = Math.max(frontBlobs, sequentialRuns(choice));
    double overwrittenShare = Math.min(spanBytes, frontBytes) / Math.max(1, frontBytes);
    double cutShare = overwrittenShare * scatter.cutShare();
    double moved = movedShare(choice, blocks * blockBytes);
    double frontShare = frontBytes / Math.max(1, mappedBytes);
    double intervals = scatter.intervals() * (1 - JOINED_BY_MOVING * moved * frontShare);
    // The oldest blobs are the emptiest, and go first.
    double frontMoved = scatter.cutShare() == 0 ? 0 : Math.min(1, 2 * moved);
    return new BlockMap(
        blocks,
        leaves(choice, frontBlocks, beyondBlocks),
        pages,
        Math.min(blocks, pages + intervals * (1 - pages / Math.max(1, blocks))),
        Math.min(blocks, scatter.runs() + frontRuns * (1 - cutShare)),
        Math.max(
            pages,
            frontBlobs * (1 - overwrittenShare * frontMoved)
                + spanPages * distinct(scatter.writes() / Math.max(1, spanPages), scatteredBlobs)),
        pages + spanPages * Math.min(1, 10 * moved),
        Math.max(pages, spanBytes / pageBytes));
  }

  @Override
  public double integrityBytes(Choice choice) {
    BlockMap map = map(choice);
    return frameCorrection * map.frameBytes()
        + (choice.scheme().equals(present.scheme()) ? leafCorrection : 1) * map.leafBytes(choice);
  }

  @Override
  public double movedBytes(Choice choice) {
    return movedBytes(choice, map(choice).blocks() * choice.blockSizeBytes());
  }

  private double movedBytes(Choice choice, double liveBytes) {
    int blockBytes = choice.blockSizeBytes();
    double sealedBytes = choice.in(workload.getWrites().getBlocksByBlockSizeList()) * blockBytes;
    double excessBytes = Math.max(0, sealedBytes - SLACK * liveBytes);
    return MOVED_PER_GARBAGE_BYTE
            * Math.min(excessBytes, writes.scatteredBlocks(choice) * blockBytes)
        + (sealsSequentialBlocksOften(choice) ? frontBytes : 0);
  }

  private double movedShare(Choice choice, double liveBytes) {
    return -Math.expm1(-movedBytes(choice, liveBytes) / Math.max(1, liveBytes));
  }

  private boolean sealsSequentialBlocksOften(Choice choice) {
    double sealedBytes = writes.sequentialBlocks(choice) * choice.blockSizeBytes();
    return commitsPerWrite * sealedBytes > SLACK * writes.sequentialBytes();
  }

  /** A commit's delta lies between its blocks and the next ones. */
  private double sequentialRuns(Choice choice) {
    double blocks = frontBytes / choice.blockSizeBytes();
    if (sealsSequentialBlocksOften(choice)) {
      return 0;
    }
    double liveShare = Math.min(1, frontBytes / Math.max(1, writes.sequentialBytes()));
    return Math.min(blocks, writes.sequentialCount() * commitsPerWrite * liveShare);
  }

  private double scatteredBlobs(Choice choice, double liveBytes) {
    double bytes = writes.scatteredBlocks(choice) * choice.blockSizeBytes();
    double growthBytes = Math.min(bytes, liveBytes - frontBytes);
    double blobBytes = blobs.bytesAt(liveBytes);
    double count = blobs.toFill(frontBytes + growthBytes) - blobs.toFill(frontBytes);
    count += (bytes - growthBytes) / blobBytes;
    double storedBytes = Math.min(liveBytes, spanBytes) + (SLACK - 1) * liveBytes;
    double gathered = GATHERED_BY_MOVING * Math.pow(movedShare(choice, liveBytes), 2);
    return Math.max(1, Math.min(count, storedBytes / blobBytes) * (1 - gathered));
  }

  /** A block that is partly a hole holds zeros, and so has a leaf only where every block does. */
  private double leaves(Choice choice, double frontBlocks, double beyondBlocks) {
    if (!choice.traits().dependsOnContents()) {
      return frontBlocks + beyondBlocks;
    }
    Choice smallest = new Choice(choice.scheme(), Choice.BLOCK_SIZES.getFirst());
    double writesToFill =
        writes.scatteredBlocks(choice)
            * choice.blockSizeBytes()
            / Math.max(1, writes.scatteredBlocks(smallest) * smallest.blockSizeBytes());
    double fullShare =
        beyondBlocks == 0 ? 0 : Math.pow(coverage(smallest), writesToFill) / coverage(choice);
    return (frontBlocks + beyondBlocks * Math.min(1, fullShare))
        * Blend.ofBlocks(workload.getWritten(), choice).withLeaf();
  }

  private Scatter scatter(Choice choice, double span) {
    double slotBytes = Math.max(choice.blockSizeBytes(), writes.grainBytes());
    double slots = span / slotBytes;
    double count = writes.scatteredCount();
    double touched =
        Math.max(count, writes.scatteredBlocks(choice) * choice.blockSizeBytes() / slotBytes);
    return writtenOnce
        ? Scatter.withoutOverlap(count, touched, slots, coverage(choice))
        : Scatter.atRandom(count, touched, slots, Math.min(1, frontBytes / span));
  }

  /** The share of the blocks beyond the front that are mapped. */
  private double coverage(Choice choice) {
    return coverage(reachBytes(choice));
  }

  /** The same for stretches of which each scattered write touches so many bytes. */
  private double coverage(double reachBytes) {
    if (spanBytes <= frontBytes || mappedBytes <= frontBytes) {
      return 0;
    }
    double presentCoverage = Math.min(1, (mappedBytes - frontBytes) / (spanBytes - frontBytes));
    return 1 - Math.pow(1 - presentCoverage, reachBytes / reachBytes(present));
  }

  private double reachBytes(Choice choice) {
    return writes.scatteredBlocks(choice)
        * choice.blockSizeBytes()
        / Math.max(1, writes.scatteredCount());
  }

  private double fitSpan(HeldDisk disk, double scatteredBytes) {
    double sizeBytes = Math.max(mappedBytes, (double) disk.sizeBytes());
    if (scatteredBytes == 0) {
      return mappedBytes;
    }
    if (frontBytes == mappedBytes) {
      return solve(
          span -> scatter(present, span).intervals(),
          (double) disk.counterIntervals(),
          present.blockSizeBytes(),
          mappedBytes);
    }
    if (writtenOnce) {
      double joinedShare = Math.max(0, 1 - disk.counterIntervals() / writes.scatteredCount());
      return Math.min(sizeBytes, frontBytes + (mappedBytes - frontBytes) / joinedShare);
    }
    return solve(
        span -> frontBytes + (span - frontBytes) * -Math.expm1(-scatteredBytes / span),
        mappedBytes,
        mappedBytes,
        sizeBytes);
  }

  /** Where a rising function reaches the target, or the nearer end. */
  private static double solve(DoubleUnaryOperator rising, double target, double from, double to) {
    double low = from;
    double high = to;
    while (high - low > 1 + high * 1e-9) {
      double middle = (low + high) / 2;
      if (rising.applyAsDouble(middle) < target) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return high;
  }

  /** How many different ones so many draws from a pool are expected to give. */
  private static double distinct(double draws, double pool) {
    return pool * -Math.expm1(draws * Math.log1p(-1 / Math.max(pool, 1 + 1e-9)));
  }

  private static double correction(double ratio) {
    return Double.isNaN(ratio) ? 1 : Math.clamp(ratio, 1 / MOST_CORRECTION, MOST_CORRECTION);
  }
}
