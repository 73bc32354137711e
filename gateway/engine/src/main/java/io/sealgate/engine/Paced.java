package io.sealgate.engine;

import java.io.IOException;
import java.io.OutputStream;

/**
 * A sink that may have to wait for a slow reader, and lets its writer put its buffers away first. A
 * writer that asks before each {@link #MOST_UNASKED_BYTES} never waits in a write.
 */
public interface Paced {
  int MOST_UNASKED_BYTES = 128 << 10;

  Paced NEVER_BEHIND =
      new Paced() {
        @Override
        public boolean isBehind() {
          return false;
        }

        @Override
        public void catchUp() {}
      };

  static Paced of(OutputStream sink) {
    return sink instanceof Paced paced ? paced : NEVER_BEHIND;
  }

  boolean isBehind();

  /** Waits for the reader. The caller should hold little memory. */
  void catchUp() throws IOException;
}
