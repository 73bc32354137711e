package io.sealgate.engine.volume;

import java.io.IOException;

/** Says where each block's plaintext is to go. May be called from several threads at once. */
interface BlockSink {
  /** Writes one whole block, or returns false. */
  interface Source {
    boolean fill(byte[] into, int at) throws IOException;
  }

  /** Returns the source's word. */
  boolean take(long address, Source source) throws IOException;
}
