package io.sealgate.backends;

/** The part of a blob that a reader was opened for. */
record Range(long offsetBytes, long lengthBytes) {
  Range {
    if (offsetBytes < 0 || lengthBytes < 1 || lengthBytes > Long.MAX_VALUE - offsetBytes) {
      throw new IllegalArgumentException(
          "not a range: " + lengthBytes + " bytes at offset " + offsetBytes);
    }
  }

  /** The offset of the first byte after the range. */
  long endBytes() {
    return offsetBytes + lengthBytes;
  }

  void requireInside(long positionBytes, int length) {
    if (length < 0 || length > endBytes() - positionBytes) {
      throw new IllegalArgumentException("read past the end of the opened range");
    }
  }
}
