package io.sealgate.advisor;

import io.sealgate.contract.Requests;
import io.sealgate.contract.Workload;

/** An object volume. The constants that count copies and entries were fitted to the engine. */
final class ObjectModel implements Model {
  private static final double COPIES_PER_WRITE = 3;
  private static final double COPIES_PER_READ = 3;
  private static final double ENTRIES_PER_WRITE = 400;
  private static final double ENTRIES_PER_READ = 60;
  private static final double ENTRIES_PER_BLOCK = 1;

  /** A read of this much takes its pages from the backend, as does one of a whole part. */
  private static final int DOWNLOAD_BYTES = 1 << 20;

  /** The stored size of the pages that a gateway's cache holds. */
  private static final double CACHED_PAGE_BYTES = (32 << 20) / 3.0;

  /** The blocks that some requests have sealed or opened. */
  private record Blocks(double whole, double shorts, double shortBytes, double bytes) {}

  private final HeldObjects objects;
  private final Workload workload;
  private final long blobBytes;
  private double downloads;
  private double downloadedBytes;

  ObjectModel(HeldObjects objects, Workload workload, long blobBytes) {
    this.objects = objects;
    this.workload = workload;
    this.blobBytes = blobBytes;
    for (SizeGroup reads : SizeGroup.of(workload.getReads())) {
      if (reads.meanBytes() >= DOWNLOAD_BYTES || holdsPartsOfAbout(reads.meanBytes())) {
        downloads += reads.count();
        downloadedBytes += reads.bytes();
      }
    }
  }

  @Override
  public Outcome predict(Choice choice, Prices prices) {
    Blend blend = Blend.ofWholeBlocks(workload.getWritten(), choice);
    ObjectPages held = ObjectPages.of(objects, choice, blend, blobBytes);
    Requests writes = workload.getWrites();
    Requests reads = workload.getReads();
    double pagesPerByte = held.count() / Math.max(1, objects.logicalBytes());
    double meanPageBytes = held.bytes() / Math.max(1, held.count());

    Blocks sealed = blocksOf(writes, choice);
    double writtenPageBytes = writes.getBytes() * pagesPerByte * meanPageBytes;
    double writeNanos =
        writes.getCount() * (prices.start(choice) + prices.bookkeeping(ENTRIES_PER_WRITE))
            + prices.pages((double) writes.getCount(), writtenPageBytes)
            + sealed.whole * (prices.seal(choice, blend) + prices.bookkeeping(ENTRIES_PER_BLOCK))
            + prices.sealShort(choice, sealed.shorts, sealed.shortBytes)
            + prices.copy(COPIES_PER_WRITE * sealed.bytes);

    Blocks opened = blocksOf(reads, choice);
    double missShare = Math.max(0, 1 - CACHED_PAGE_BYTES / Math.max(1, held.bytes()));
    double ranges = reads.getCount() - downloads;
    double downloadedPages = downloadedBytes * pagesPerByte;
    double loadedPages = downloadedPages + ranges * missShare;
    // Each leaf page that a read comes to sets up the block keys again.
    double starts = ranges + Math.max(downloads, downloadedPages);
    double readNanos =
        reads.getCount() * prices.bookkeeping(ENTRIES_PER_READ)
            + starts * prices.start(choice)
            + prices.pages(loadedPages, loadedPages * meanPageBytes)
            + opened.whole * (prices.open(choice, blend) + prices.bookkeeping(ENTRIES_PER_BLOCK))
            + prices.openShort(choice, opened.shorts, opened.shortBytes)
            + prices.copy(COPIES_PER_READ * opened.bytes);

    return new Outcome(
        readNanos,
        writeNanos,
        writtenPageBytes + loadedPages * meanPageBytes,
        objects.logicalBytes(),
        held.bytes());
  }

  /**
   * The touched blocks have room for more than the requests' bytes. Where a range covers part of a
   * block, that rest is opened too. What is left over is the room in short blocks.
   */
  private Blocks blocksOf(Requests requests, Choice choice) {
    int blockBytes = choice.blockSizeBytes();
    double touched = choice.in(requests.getBlocksByBlockSizeList());
    double room = Math.max(0, touched * blockBytes - requests.getBytes());
    double partial = choice.in(requests.getPartialBlocksByBlockSizeList());
    double alsoOpened = Math.min(room, partial * typicalBlockBytes(blockBytes));
    double shorts =
        Math.min(
            Math.min(touched, (double) requests.getCount()), 2 * (room - alsoOpened) / blockBytes);
    double bytes = requests.getBytes() + alsoOpened;
    double whole = touched - shorts;
    return new Blocks(whole, shorts, Math.max(0, bytes - whole * blockBytes), bytes);
  }

  /** The length of the block that a held byte lies in, since a small part has only a short one. */
  private double typicalBlockBytes(int blockBytes) {
    double sum = 0;
    for (HeldObjects.Parts parts : objects.parts()) {
      sum += parts.bytes() * Math.min(blockBytes, parts.meanBytes());
    }
    return sum == 0 ? blockBytes : sum / objects.logicalBytes();
  }

  private boolean holdsPartsOfAbout(double sizeBytes) {
    for (HeldObjects.Parts parts : objects.parts()) {
      if (parts.meanBytes() > sizeBytes / 2 && parts.meanBytes() < sizeBytes * 2) {
        return true;
      }
    }
    return false;
  }
}
