package io.sealgate.gateway.store;

import java.io.IOException;

/**
 * A live object failed verification, and an integrity event was recorded. In a rewrite, it may
 * instead lie on a bad sector, which is only logged.
 */
public final class DamagedException extends IOException {
  private static final long serialVersionUID = 1L;

  public DamagedException(String message, Throwable cause) {
    super(message, cause);
  }
}
