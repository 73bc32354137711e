package io.sealgate.engine;

/** The backend failed to read what a range of a file needs: an outage, or a bad sector. */
public final class UnreadableException extends UnavailableException {
  private static final long serialVersionUID = 1L;

  private final long offsetBytes;
  private final long lengthBytes;

  public UnreadableException(UnavailableException cause, long offsetBytes, long lengthBytes) {
    super(String.valueOf(cause.getMessage()), cause);
    this.offsetBytes = offsetBytes;
    this.lengthBytes = lengthBytes;
  }

  public long offsetBytes() {
    return offsetBytes;
  }

  public long lengthBytes() {
    return lengthBytes;
  }
}
