package io.sealgate.metadata.objects;

import com.google.protobuf.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a listing may show, in UTF-8. No UTF-8 holds the byte FF, so {@code p + FF} sorts
 * after every key that starts with {@code p}, and before every other key after {@code p}.
 */
record KeyRange(String prefix, String delimiter) {
  private static final byte BELOW_ALL = 0;
  private static final byte ABOVE_ALL = (byte) 0xff;

  /**
   * The first position to list: a key and, if it can have several rows, one of those. Both are
   * inclusive.
   */
  record Start(ByteString key, Object row) {}

  /**
   * Finds where a page begins.
   *
   * @param nextRow the first row of {@code afterKey} that is still to be listed; null for none
   * @param firstRow what sorts before every row of a key
   */
  Start startAfter(String afterKey, @Nullable Object nextRow, Object firstRow) {
    ByteString first = ByteString.copyFromUtf8(prefix);
    ByteString after = ByteString.copyFromUtf8(afterKey);
    if (ByteString.unsignedLexicographicalComparator().compare(after, first) < 0) {
      return new Start(first, firstRow);
    }
    int cut =
        !delimiter.isEmpty() && afterKey.startsWith(prefix)
            ? afterKey.indexOf(delimiter, prefix.length())
            : -1;
    if (cut >= 0) {
      // The common prefix that holds afterKey does not sort after it, so none of it is listed.
      return new Start(
          append(afterKey.substring(0, cut + delimiter.length()), ABOVE_ALL), firstRow);
    }
    return nextRow == null
        ? new Start(append(afterKey, BELOW_ALL), firstRow)
        : new Start(after, nextRow);
  }

  /** Exclusive. */
  ByteString end() {
    return append(prefix, ABOVE_ALL);
  }

  private static ByteString append(String text, byte last) {
    return ByteString.copyFromUtf8(text).concat(ByteString.copyFrom(new byte[] {last}));
  }
}
