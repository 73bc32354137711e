package io.sealgate.engine.blob;

import java.io.IOException;

/** The store answered, and the blob is absent or shorter than the range asked for. */
public final class BlobMissingException extends IOException {
  private static final long serialVersionUID = 1L;

  private BlobMissingException(String message) {
    super(message);
  }

  public static BlobMissingException absent(BlobId id) {
    return new BlobMissingException("blob " + id + " is missing");
  }

  public static BlobMissingException truncated(BlobId id) {
    return new BlobMissingException("blob " + id + " is truncated");
  }
}
