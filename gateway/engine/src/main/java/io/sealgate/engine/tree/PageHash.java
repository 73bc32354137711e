package io.sealgate.engine.tree;

import io.sealgate.engine.seal.HashLabel;
import java.nio.ByteBuffer;

/** The SHA-256 of a sealed page, as a value. */
public record PageHash(long first, long second, long third, long fourth) {
  public static final int BYTES = 32;

  public static PageHash of(HashLabel label, byte[] sealedPage) {
    return read(ByteBuffer.wrap(label.hash(sealedPage, 0, sealedPage.length)));
  }

  public static PageHash read(ByteBuffer source) {
    return new PageHash(source.getLong(), source.getLong(), source.getLong(), source.getLong());
  }

  public byte[] toBytes() {
    ByteBuffer bytes = ByteBuffer.allocate(BYTES);
    return bytes.putLong(first).putLong(second).putLong(third).putLong(fourth).array();
  }
}
