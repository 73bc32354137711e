package io.sealgate.engine.plaintext;

/** Where a block begins. Ordered by file, then by offset. */
record Place(long file, long offsetBytes) implements Comparable<Place> {
  @Override
  public int compareTo(Place other) {
    int byFile = Long.compare(file, other.file);
    return byFile != 0 ? byFile : Long.compare(offsetBytes, other.offsetBytes);
  }
}
