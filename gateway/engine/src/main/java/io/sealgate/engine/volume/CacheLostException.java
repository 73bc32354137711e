package io.sealgate.engine.volume;

import java.io.IOException;

/** Fails the first flush after a crash that may have taken unflushed writes with it. */
public final class CacheLostException extends IOException {
  private static final long serialVersionUID = 1L;

  public CacheLostException() {
    super("writes that were not flushed may have been lost with a gateway");
  }
}
