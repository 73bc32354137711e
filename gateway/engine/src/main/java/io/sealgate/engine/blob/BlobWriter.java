package io.sealgate.engine.blob;

import io.sealgate.engine.UnavailableException;

/** Writes one blob, front to back. For one thread at a time. */
public interface BlobWriter extends AutoCloseable {
  /** Keeps no reference to {@code bytes}. Blocks while the store is behind. */
  void write(byte[] bytes, int offset, int length) throws UnavailableException;

  /**
   * Whether the store would have the blob end here. The caller may still write what must go with
   * the bytes so far.
   */
  boolean isFull();

  /** Whether the store has the memory for the next blob to be filled while this one is finished. */
  default boolean mayOverlapNext() {
    return false;
  }

  /** The blob is durable on return. After a failure any prefix of it may exist, until deleted. */
  void finish() throws UnavailableException;

  /**
   * Makes all that was written durable and readable, as {@link #finish()} does, and returns whether
   * the blob may still be appended to. A store that cannot append finishes it. Once this has
   * succeeded, those bytes outlast any later failure, and closing.
   */
  default boolean sync() throws UnavailableException {
    finish();
    return false;
  }

  /** Frees what the writer holds. An unfinished blob is discarded where the store can do so. */
  @Override
  void close();
}
