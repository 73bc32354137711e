package io.sealgate.gateway.s3.wire;

import org.jspecify.annotations.Nullable;

/** A run of an object's bytes. */
public record ByteRange(long offsetBytes, long lengthBytes) {
  private static final String UNIT = "bytes=";

  /**
   * Reads a Range header, clamping its end. Returns null for one that is to be ignored: malformed,
   * or of several ranges (RFC 9110, section 14.2). A range outside the object comes back empty.
   */
  public static @Nullable ByteRange ofHeader(String header, long sizeBytes) {
    int dash = header.indexOf('-');
    if (!header.regionMatches(true, 0, UNIT, 0, UNIT.length()) || dash < 0) {
      return null;
    }
    String firstText = header.substring(UNIT.length(), dash);
    String lastText = header.substring(dash + 1);
    if (firstText.isEmpty()) {
      long suffix = Math.min(Texts.count(lastText), sizeBytes);
      return suffix < 0 ? null : new ByteRange(sizeBytes - suffix, suffix);
    }
    long first = Texts.count(firstText);
    long last = lastText.isEmpty() ? Long.MAX_VALUE : Texts.count(lastText);
    if (first < 0 || last < first) {
      return null;
    }
    return first >= sizeBytes
        ? new ByteRange(sizeBytes, 0)
        : new ByteRange(first, Math.min(last, sizeBytes - 1) - first + 1);
  }

  /** Reads x-amz-copy-source-range, which must name both ends and lie inside the source. */
  public static ByteRange ofCopySource(String header, long sizeBytes) throws S3Exception {
    int dash = header.indexOf('-');
    boolean wellFormed = header.startsWith(UNIT) && dash > 0;
    long first = wellFormed ? Texts.count(header.substring(UNIT.length(), dash)) : -1;
    long last = Texts.count(header.substring(dash + 1));
    if (first < 0 || last < first) {
      throw S3Error.INVALID_ARGUMENT.because("x-amz-copy-source-range must be bytes=first-last.");
    }
    if (last >= sizeBytes) {
      throw S3Error.INVALID_ARGUMENT.because(
          "The range is not inside the source, which has " + sizeBytes + " bytes.");
    }
    return new ByteRange(first, last - first + 1);
  }

  public String contentRange(long sizeBytes) {
    return "bytes " + offsetBytes + '-' + (offsetBytes + lengthBytes - 1) + '/' + sizeBytes;
  }
}
