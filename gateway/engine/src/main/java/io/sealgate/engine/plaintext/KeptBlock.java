package io.sealgate.engine.plaintext;

/** One block in the slabs. Equal only to itself. */
final class KeptBlock {
  final Shelf shelf;
  final Place place;
  final BlockVersion version;
  final int length;
  final int[] pages;
  final boolean written;
  Stamp lastUse;

  KeptBlock(
      Shelf shelf,
      Place place,
      BlockVersion version,
      int length,
      int[] pages,
      boolean written,
      Stamp lastUse) {
    this.shelf = shelf;
    this.place = place;
    this.version = version;
    this.length = length;
    this.pages = pages;
    this.written = written;
    this.lastUse = lastUse;
  }

  long endBytes() {
    return place.offsetBytes() + length;
  }
}
