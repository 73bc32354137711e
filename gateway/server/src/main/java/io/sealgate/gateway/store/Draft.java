package io.sealgate.gateway.store;

import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.Part;
import io.sealgate.engine.UnavailableException;

/**
 * Content on its way in, sealed as it is written. Nobody sees it until it is committed, once, as an
 * object or a part; closing it before that discards it. For one thread.
 */
public interface Draft extends AutoCloseable {
  /** Takes pieces of any size, and blocks while the backend is behind. */
  void write(byte[] bytes, int offset, int length) throws UnavailableException;

  /** Durable on return. */
  CommitOutcome commitObject(NewObject object) throws RefusedException, UnavailableException;

  /** Durable on return. Takes the part's number, ETag, checksum and nonce. */
  CommitOutcome commitPart(String key, String uploadId, Part part)
      throws RefusedException, UnavailableException;

  @Override
  void close();
}
