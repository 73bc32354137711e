package io.sealgate.engine.blob;

import io.sealgate.engine.UnavailableException;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What sealing and verifying need of untrusted storage. Thread-safe; every call may block.
 *
 * <p>{@link BlobMissingException} means that the storage answered, and lacks the bytes. Everything
 * else that goes wrong (full, unreachable, slow, refused) is an {@link UnavailableException}.
 */
public interface BlobAccess {
  /** Starts a blob under an id that was never used before. */
  BlobWriter create(BlobId id) throws UnavailableException;

  /** Opens a range of at least one byte. A blob that is too short may fail here or on reading. */
  BlobReader open(BlobId id, long offsetBytes, long lengthBytes)
      throws BlobMissingException, UnavailableException;

  /** Whether each {@link #open} waits for a round trip, and so is worth making ahead of time. */
  default boolean isRemote() {
    return false;
  }

  /**
   * For bytes that failed verification: looks for a copy that passes. The check's last call is on
   * the copy that is returned, so it may leave its result behind.
   *
   * @throws UnavailableException if none has passed, and one could not be read
   */
  default Optional<byte[]> goodCopy(Extent where, Predicate<byte[]> check)
      throws UnavailableException {
    return Optional.empty();
  }
}
