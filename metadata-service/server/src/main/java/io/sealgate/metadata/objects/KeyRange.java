package io.sealgate.metadata.objects;

import com.google.protobuf.ByteString;

/**
 * The keys that a listing may show, in UTF-8. No UTF-8 holds the byte FF, so {@code p + FF} sorts
 * after every key that starts with {@code p}, and before every other key after {@code p}.
 */
record KeyRange(String prefix, String delimiter) {
  private static final byte BELOW_ALL = 0;
  private static final byte ABOVE_ALL = (byte) 0xff;

  /** The first position to list: a key and, for uploads, an id of that key. Both are inclusive. */
  record Start(ByteString key, ByteString uploadId) {}

  /** An empty {@code afterUploadId} passes over all of {@code afterKey}. */
  Start startAfter(String afterKey, String afterUploadId) {
    ByteString first = ByteString.copyFromUtf8(prefix);
    ByteString after = ByteString.copyFromUtf8(afterKey);
    if (ByteString.unsignedLexicographicalComparator().compare(after, first) < 0) {
      return new Start(first, ByteString.EMPTY);
    }
    int cut =
        !delimiter.isEmpty() && afterKey.startsWith(prefix)
            ? afterKey.indexOf(delimiter, prefix.length())
            : -1;
    if (cut >= 0) {
      // The common prefix that holds afterKey does not sort after it, so none of it is listed.
      return new Start(
          append(afterKey.substring(0, cut + delimiter.length()), ABOVE_ALL), ByteString.EMPTY);
    }
    return afterUploadId.isEmpty()
        ? new Start(append(afterKey, BELOW_ALL), ByteString.EMPTY)
        : new Start(after, append(afterUploadId, BELOW_ALL));
  }

  /** Exclusive. */
  ByteString end() {
    return append(prefix, ABOVE_ALL);
  }

  private static ByteString append(String text, byte last) {
    return ByteString.copyFromUtf8(text).concat(ByteString.copyFrom(new byte[] {last}));
  }
}
