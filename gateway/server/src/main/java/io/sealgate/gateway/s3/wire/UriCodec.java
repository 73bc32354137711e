package io.sealgate.gateway.s3.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;

/** Percent-encoding of UTF-8, with the unreserved characters of Signature Version 4. */
public final class UriCodec {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private UriCodec() {}

  /** Decodes once; a plus stays a plus. {@code raw} holds one byte in each character. */
  public static String decodePath(String raw) throws S3Exception {
    if (isPlain(raw, true)) {
      return raw;
    }
    ByteBuffer bytes = ByteBuffer.allocate(raw.length());
    for (int i = 0; i < raw.length(); i++) {
      char c = raw.charAt(i);
      if (c != '%') {
        bytes.put((byte) c);
      } else if (i + 2 < raw.length()
          && HexFormat.isHexDigit(raw.charAt(i + 1))
          && HexFormat.isHexDigit(raw.charAt(i + 2))) {
        bytes.put((byte) HexFormat.fromHexDigits(raw, i + 1, i + 3));
        i += 2;
      } else {
        throw S3Error.INVALID_URI.because("A percent sign is not followed by two hex digits.");
      }
    }
    try {
      return UTF_8.newDecoder().decode(bytes.flip()).toString();
    } catch (CharacterCodingException e) {
      throw S3Error.INVALID_URI.because("Keys and parameters must be valid UTF-8.");
    }
  }

  /** As for a path, but a plus is a space. */
  public static String decodeQuery(String raw) throws S3Exception {
    return decodePath(raw.replace('+', ' '));
  }

  /** Leaves slashes as they are. */
  public static String encodePath(String text) {
    return encode(text, true);
  }

  public static String encodeQuery(String text) {
    return encode(text, false);
  }

  private static String encode(String text, boolean keepSlashes) {
    if (isPlain(text, keepSlashes)) {
      return text;
    }
    StringBuilder encoded = new StringBuilder(text.length() + 16);
    for (byte b : text.getBytes(UTF_8)) {
      if (isPlain(b, keepSlashes)) {
        encoded.append((char) b);
      } else {
        encoded.append('%').append(HEX.toHighHexDigit(b)).append(HEX.toLowHexDigit(b));
      }
    }
    return encoded.toString();
  }

  private static boolean isPlain(String text, boolean slashes) {
    for (int i = 0; i < text.length(); i++) {
      if (!isPlain(text.charAt(i), slashes)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isPlain(int c, boolean slashes) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || (c >= '0' && c <= '9')
        || c == '-'
        || c == '.'
        || c == '_'
        || c == '~'
        || (slashes && c == '/');
  }
}
