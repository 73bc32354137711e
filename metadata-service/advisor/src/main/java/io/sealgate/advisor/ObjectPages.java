package io.sealgate.advisor;

/** The index pages of objects, by the sizes in docs/format.md. */
record ObjectPages(double count, double bytes) {
  static final ObjectPages NONE = new ObjectPages(0, 0);

  /** The seal, the kind and a count. */
  private static final int PAGE_BYTES = 24 + 1 + 2;

  private static final int RANGE_BYTES = 6;
  private static final int SUBTREE_BYTES = 76;
  private static final int EPOCH_BYTES = 34;
  private static final int FULL_LEAVES = 256;
  private static final int CHILDREN = 128;

  /** A leaf page can end only at a multiple of this. */
  private static final int PIECE_BYTES = 64 << 10;

  static ObjectPages of(HeldObjects objects, Choice choice, Blend blend, long blobBytes) {
    ObjectPages total = NONE;
    for (HeldObjects.Parts parts : objects.parts()) {
      total =
          total.plus(ofPart(parts.meanBytes(), choice, blend, blobBytes), (double) parts.count());
    }
    for (var lists : objects.objectsByPartCount().entrySet()) {
      total = total.plus(above(lists.getKey(), EPOCH_BYTES + SUBTREE_BYTES), lists.getValue());
    }
    return total;
  }

  private static ObjectPages ofPart(double sizeBytes, Choice choice, Blend blend, long blobBytes) {
    int blockBytes = choice.blockSizeBytes();
    double wholeBlocks = Math.floor(sizeBytes / blockBytes);
    double shortBlocks = sizeBytes % blockBytes == 0 ? 0 : 1;
    double wholeLeaves = wholeBlocks * blend.withLeaf();
    double fullBlobs = Math.ceil(sizeBytes / blobBytes) - 1;
    double pages =
        fullBlobs * leafPages((double) blobBytes, choice, blend)
            + leafPages(sizeBytes - fullBlobs * blobBytes, choice, blend);

    // A range starts at each leaf that is first in its page, or follows a block with none.
    double firstInPage = Math.min(pages, wholeBlocks) * blend.withLeaf();
    double ranges = firstInPage + (wholeLeaves - firstInPage) * (1 - blend.continuing());
    ranges += shortBlocks * (wholeBlocks == 0 ? 1 : 1 - blend.withLeaf());
    double leafBytes = (wholeLeaves + shortBlocks) * choice.traits().leafBytes();
    return new ObjectPages(pages, pages * PAGE_BYTES + ranges * RANGE_BYTES + leafBytes)
        .plus(above(pages, SUBTREE_BYTES), 1);
  }

  private static double leafPages(double bytesInBlob, Choice choice, Blend blend) {
    double leaves = bytesInBlob / choice.blockSizeBytes() * blend.withLeaf();
    if (blend.withLeaf() == 1) {
      return Math.ceil(leaves / FULL_LEAVES);
    }
    double overshoot = (PIECE_BYTES / (double) choice.blockSizeBytes() - 1) * blend.withLeaf() / 2;
    return Math.max(1, leaves / (FULL_LEAVES + overshoot) + 0.5);
  }

  /** The branch pages over so many children, which may be an average. */
  private static ObjectPages above(double children, int entryBytes) {
    if (children <= 1) {
      return NONE;
    }
    if (children < 2) {
      return NONE.plus(above(2, entryBytes), children - 1);
    }
    double pages = Math.ceil(children / CHILDREN);
    return new ObjectPages(pages, pages * PAGE_BYTES + children * entryBytes)
        .plus(above(pages, SUBTREE_BYTES), 1);
  }

  private ObjectPages plus(ObjectPages other, double times) {
    return new ObjectPages(count + times * other.count, bytes + times * other.bytes);
  }
}
