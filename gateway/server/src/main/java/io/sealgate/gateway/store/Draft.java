package io.sealgate.gateway.store;

import io.sealgate.contract.Attributes;
import io.sealgate.contract.Checksum;
import io.sealgate.contract.Precondition;
import io.sealgate.engine.UnavailableException;
import java.time.Instant;

/**
 * Content on its way in, sealed as it is written. Nobody sees it until it is committed, once, as an
 * object or a part; closing it before that discards it. For one thread.
 */
public interface Draft extends AutoCloseable {
  /** Takes pieces of any size, and blocks while the backend is behind. */
  void write(byte[] bytes, int offset, int length) throws UnavailableException;

  /** Durable on return. Returns the time of modification. */
  Instant commitObject(String key, String etag, Attributes attributes, Precondition precondition)
      throws RefusedException, UnavailableException;

  /** Durable on return. Returns the time of modification. */
  Instant commitPart(String key, String uploadId, int number, String etag, Checksum checksum)
      throws RefusedException, UnavailableException;

  @Override
  void close();
}
