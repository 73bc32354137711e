package io.sealgate.gateway.rewrite;

import java.io.IOException;

/** The job was paused, or is no longer this gateway's to do. */
final class StoppedException extends IOException {
  private static final long serialVersionUID = 1L;

  StoppedException() {
    super("the rewrite was stopped");
  }
}
