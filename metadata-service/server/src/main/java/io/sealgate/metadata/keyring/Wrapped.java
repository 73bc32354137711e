package io.sealgate.metadata.keyring;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * The value of a {@code wrapped_*} column. It names its own key and place, so that it can be
 * wrapped anew by code that knows nothing of its table. The catalog's SQL reads the key id too.
 *
 * @param label the purpose, a colon and the id
 */
public record Wrapped(ByteString keyId, String label, ByteString sealed) {
  static final int KEY_ID_BYTES = 8;

  private static final byte VERSION = 1;
  private static final int FIXED_BYTES = 1 + KEY_ID_BYTES + Short.BYTES;

  public static Optional<Wrapped> parse(byte[] stored) {
    if (stored.length < FIXED_BYTES || stored[0] != VERSION) {
      return Optional.empty();
    }
    int end = FIXED_BYTES + Short.toUnsignedInt(ByteBuffer.wrap(stored).getShort(1 + KEY_ID_BYTES));
    if (end > stored.length) {
      return Optional.empty();
    }
    ByteString bytes = ByteString.copyFrom(stored);
    return Optional.of(
        new Wrapped(
            bytes.substring(1, 1 + KEY_ID_BYTES),
            bytes.substring(FIXED_BYTES, end).toStringUtf8(),
            bytes.substring(end)));
  }

  /** All that comes before the sealed bytes, which authenticate it. */
  static byte[] header(ByteString keyId, String label) {
    byte[] text = label.getBytes(UTF_8);
    if (text.length > Short.MAX_VALUE) {
      throw new IllegalArgumentException("the id of a wrapped secret is too long");
    }
    return ByteBuffer.allocate(FIXED_BYTES + text.length)
        .put(VERSION)
        .put(keyId.toByteArray())
        .putShort((short) text.length)
        .put(text)
        .array();
  }
}
