package io.sealgate.engine;

import java.io.IOException;

/**
 * Something that a request needs is full, slow or out of reach. Says nothing about the data, and
 * the request may be tried again.
 */
public sealed class UnavailableException extends IOException
    permits FullException, UnreadableException {
  private static final long serialVersionUID = 1L;

  public UnavailableException(String message) {
    super(message);
  }

  public UnavailableException(String message, Throwable cause) {
    super(message, cause);
  }
}
