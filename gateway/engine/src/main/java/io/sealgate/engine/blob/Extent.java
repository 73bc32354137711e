package io.sealgate.engine.blob;

import java.nio.ByteBuffer;

/** A short range of a blob. */
public record Extent(BlobId blob, long offsetBytes, int lengthBytes) {
  public static final int BYTES = BlobId.BYTES + Long.BYTES + Integer.BYTES;

  public static Extent read(ByteBuffer source) {
    return new Extent(BlobId.read(source), source.getLong(), source.getInt());
  }

  public void write(ByteBuffer target) {
    target.put(blob.toBytes()).putLong(offsetBytes).putInt(lengthBytes);
  }
}
