package io.sealgate.gateway.s3.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpHeaderValidationUtil;
import java.util.ArrayList;
import java.util.List;

/** Small parsers that requests need all over, without regular expressions. */
public final class Texts {
  private Texts() {}

  /** The pieces between separators, trimmed, without the empty ones. */
  public static List<String> split(String text, char separator) {
    List<String> pieces = new ArrayList<>();
    for (int start = 0; start < text.length(); ) {
      int found = text.indexOf(separator, start);
      int end = found < 0 ? text.length() : found;
      String piece = text.substring(start, end).trim();
      if (!piece.isEmpty()) {
        pieces.add(piece);
      }
      start = end + 1;
    }
    return pieces;
  }

  /** Reads decimal digits, stopping at the largest long. Returns -1 for any other text. */
  public static long count(String text) {
    long value = 0;
    for (int i = 0; i < text.length(); i++) {
      int digit = text.charAt(i) - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value > (Long.MAX_VALUE - digit) / 10 ? Long.MAX_VALUE : value * 10 + digit;
    }
    return text.isEmpty() ? -1 : value;
  }

  /** Whether this could be an id that we gave out: short, and visible ASCII. */
  public static boolean isIdentifier(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) <= ' ' || text.charAt(i) > '~') {
        return false;
      }
    }
    return !text.isEmpty() && text.length() <= 128;
  }

  /** Returns a client's name for a header, if a header can have it. */
  public static String headerName(String name) throws S3Exception {
    if (!isIdentifier(name) || HttpHeaderValidationUtil.validateToken(name) >= 0) {
      throw S3Error.INVALID_ARGUMENT.because(
          "An x-amz- parameter or field is not a valid header name.");
    }
    return name;
  }

  /** Turns decoded text into a header's value: UTF-8, one byte in each character. */
  public static String headerValue(String text) throws S3Exception {
    String value = new String(text.strip().getBytes(UTF_8), ISO_8859_1);
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if ((c < ' ' && c != '\t') || c == 0x7f) {
        throw S3Error.INVALID_ARGUMENT.because("A header's value cannot hold control characters.");
      }
    }
    return value;
  }

  public static String quoted(String etag) {
    return '"' + etag + '"';
  }

  public static String unquoted(String etag) {
    String text = etag.trim();
    boolean quoted = text.length() >= 2 && text.startsWith("\"") && text.endsWith("\"");
    return quoted ? text.substring(1, text.length() - 1) : text;
  }
}
