package io.sealgate.engine;

import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.BlobReader;
import java.nio.ByteBuffer;

/** Reads for the tests' backends, which keep each blob in an array. */
public final class MemoryBlobs {
  private MemoryBlobs() {}

  /** Opens a range of {@code blob}, which is null if the backend lacks it. */
  public static BlobReader open(BlobId id, byte[] blob, long offsetBytes, long lengthBytes)
      throws BlobMissingException {
    if (blob == null) {
      throw BlobMissingException.absent(id);
    }
    if (offsetBytes + lengthBytes > blob.length) {
      throw BlobMissingException.truncated(id);
    }
    ByteBuffer range = ByteBuffer.wrap(blob, (int) offsetBytes, (int) lengthBytes);
    return new BlobReader() {
      @Override
      public void readFully(byte[] into, int offset, int length) {
        range.get(into, offset, length);
      }

      @Override
      public void close() {}
    };
  }
}
