package io.sealgate.engine;

import java.io.IOException;

/** Stored bytes are missing, or are not the ones that the trusted root names. */
public final class IntegrityException extends IOException {
  private static final long serialVersionUID = 1L;

  private final long offsetBytes;
  private final long lengthBytes;

  public IntegrityException(String cause, long offsetBytes, long lengthBytes) {
    super(cause);
    this.offsetBytes = offsetBytes;
    this.lengthBytes = lengthBytes;
  }

  /** Where in the file the plaintext that cannot be verified starts. */
  public long offsetBytes() {
    return offsetBytes;
  }

  public long lengthBytes() {
    return lengthBytes;
  }
}
