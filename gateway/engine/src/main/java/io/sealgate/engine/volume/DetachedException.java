package io.sealgate.engine.volume;

import java.io.IOException;

/** The volume was closed, or its lease has passed on. No later call on it will succeed. */
public final class DetachedException extends IOException {
  private static final long serialVersionUID = 1L;

  public DetachedException(String message) {
    super(message);
  }
}
