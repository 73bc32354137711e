package io.sealgate.engine;

/** The backend has no room for more. What it holds can still be read. */
public final class FullException extends UnavailableException {
  private static final long serialVersionUID = 1L;

  public FullException(String message) {
    super(message);
  }
}
