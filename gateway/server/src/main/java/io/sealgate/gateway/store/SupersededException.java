package io.sealgate.gateway.store;

import java.io.IOException;

/** An object was replaced or deleted, and its blobs freed, while it was read. Look it up again. */
public final class SupersededException extends IOException {
  private static final long serialVersionUID = 1L;

  public SupersededException(Throwable cause) {
    super("the object was replaced or deleted while it was being read", cause);
  }
}
