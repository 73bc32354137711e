package io.sealgate.iscsi.pdu;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Builds {@code key=value} pairs (RFC 7143, 6.1). */
public final class TextWriter {
  private final StringBuilder text = new StringBuilder();

  public void add(String key, Object value) {
    text.append(key).append('=').append(value).append('\0');
  }

  public byte[] toBytes() {
    return text.toString().getBytes(UTF_8);
  }
}
