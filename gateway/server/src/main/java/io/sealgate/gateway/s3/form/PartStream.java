package io.sealgate.gateway.s3.form;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sealgate.gateway.s3.wire.S3Error;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * The parts of a multipart body (RFC 2046, section 5.1), one after another. The libraries for this
 * keep content in buffers that cannot be wiped.
 */
final class PartStream extends InputStream {
  private static final int BUFFER_BYTES = 16 << 10;

  private final InputStream body;
  private final byte[] delimiter;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private int start;
  private int end;

  /** Up to here, the buffer is known to hold the present part. */
  private int contentEnd;

  private boolean atDelimiter;

  /** It begins in the preamble. */
  PartStream(InputStream body, String boundary) {
    this.body = body;
    delimiter = ("\r\n--" + boundary).getBytes(ISO_8859_1);
    // The first delimiter needs no line before it.
    buffer[end++] = '\r';
    buffer[end++] = '\n';
  }

  @Override
  public int read() throws IOException {
    return hasContent() ? buffer[start++] & 0xff : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    if (!hasContent()) {
      return -1;
    }
    int count = Math.min(length, contentEnd - start);
    System.arraycopy(buffer, start, into, offset, count);
    start += count;
    return count;
  }

  /** Steps over the delimiter that has ended a part. What follows is the rest of its line. */
  void next() {
    start += delimiter.length;
    contentEnd = start;
    atDelimiter = false;
  }

  /** Whether that delimiter closes the body. */
  boolean isLast() throws IOException {
    while (end - start < delimiter.length + 2) {
      fill();
    }
    return buffer[start + delimiter.length] == '-' && buffer[start + delimiter.length + 1] == '-';
  }

  /** Reads and drops up to that much of whatever is left. */
  void drain(int mostBytes) throws IOException {
    for (int left = mostBytes, count = 0; left > 0 && count >= 0; left -= count) {
      count = body.read(buffer);
    }
  }

  @Override
  public void close() {
    Arrays.fill(buffer, (byte) 0);
  }

  private boolean hasContent() throws IOException {
    while (start == contentEnd && !atDelimiter) {
      if (end - start < delimiter.length) {
        fill();
      }
      for (;
          !atDelimiter && contentEnd + delimiter.length <= end;
          contentEnd += atDelimiter ? 0 : 1) {
        atDelimiter =
            buffer[contentEnd] == '\r'
                && Arrays.equals(
                    buffer,
                    contentEnd,
                    contentEnd + delimiter.length,
                    delimiter,
                    0,
                    delimiter.length);
      }
    }
    return start < contentEnd;
  }

  private void fill() throws IOException {
    System.arraycopy(buffer, start, buffer, 0, end - start);
    end -= start;
    contentEnd -= start;
    start = 0;
    int count = body.read(buffer, end, buffer.length - end);
    if (count < 0) {
      throw S3Error.MALFORMED_POST_REQUEST.because("The form ends before its last boundary.");
    }
    end += count;
  }
}
