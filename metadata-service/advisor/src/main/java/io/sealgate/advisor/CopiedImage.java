package io.sealgate.advisor;

import io.sealgate.contract.Workload;

/** A block volume that has been written once, from front to back. */
final class CopiedImage implements Disk {
  private final HeldImage image;
  private final Workload workload;
  private final Blobs blobs;

  CopiedImage(HeldImage image, Workload workload, long blobBytes) {
    this.image = image;
    this.workload = workload;
    this.blobs = new Blobs((double) blobBytes);
  }

  @Override
  public BlockMap map(Choice choice) {
    HeldImage.Footprint footprint = image.byBlockSize().get(choice.sizeIndex());
    double pages = footprint.pages();
    double blobCount = blobs.toFill(footprint.blocks() * choice.blockSizeBytes());
    // Blobs end between writes, and so mostly where a page does, unless a page spans several.
    double cuts = Math.max(0, blobCount - pages);
    double writes = workload.getWrites().getCount();
    return new BlockMap(
        footprint.blocks(),
        leaves(choice, footprint),
        pages,
        footprint.extents(),
        Math.min(footprint.blocks(), Math.max(pages + cuts, writes)),
        pages + cuts,
        pages,
        pages);
  }

  /** A block that is partly zeros needs a leaf only where every block does. */
  private double leaves(Choice choice, HeldImage.Footprint footprint) {
    if (!choice.traits().dependsOnContents()) {
      return footprint.blocks();
    }
    double wholeShare =
        choice.in(workload.getWritten().getWholeBytesByBlockSizeList())
            / Math.max(1, workload.getWritten().getAssessedBytes());
    double wholeBlocks = wholeShare * image.logicalBytes() / choice.blockSizeBytes();
    return wholeBlocks * Blend.ofWholeBlocks(workload.getWritten(), choice).withLeaf();
  }

  @Override
  public double integrityBytes(Choice choice) {
    BlockMap map = map(choice);
    return map.frameBytes() + map.leafBytes(choice);
  }

  @Override
  public double movedBytes(Choice choice) {
    return 0;
  }
}
