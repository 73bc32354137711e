package io.sealgate.engine.blob;

import io.sealgate.engine.UnavailableException;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** One place that keeps blobs, and in which a copy can be completed or mended. */
public interface Backend extends BlobStore {
  /** What a copy may be taken to hold, whatever its place says. No writer comes near it. */
  long MAX_BLOB_BYTES = 2L * USUAL_BLOB_BYTES;

  /** What the place says that it holds of a blob, unbounded. Empty if it has none. */
  OptionalLong length(BlobId id) throws UnavailableException;

  /**
   * Streams the ids of the blobs that the place says it holds under this prefix, in bounded memory
   * and no promised order. A blob that is written or deleted meanwhile, or was never finished, may
   * or may not show. The place may lie either way, so a listing proves nothing.
   *
   * @param found called on this thread with no lock held, so it may use the backend. An unchecked
   *     exception from it ends the listing and is passed on
   * @throws UnavailableException if the listing is not complete. An absent prefix is just empty
   */
  void list(long prefix, Consumer<BlobId> found) throws UnavailableException;

  /**
   * Removes what a crash has left that is no blob, and so shows in no listing: empty folders under
   * this prefix, and drafts of the marker. Safe beside writes. Most places never have any.
   */
  default void removeLeftovers(long prefix) throws UnavailableException {}

  /**
   * Puts each patch in its place and keeps all other bytes, making the blob if it is absent.
   * Durable on return. After a failure or a crash, each byte is as it was or as its patch has it.
   *
   * @param patches in rising order, without overlap. With none, what the blob holds is made durable
   * @throws BlobMissingException if a patch would leave a gap before it, or its source is short
   */
  void patch(BlobId id, List<Patch> patches) throws BlobMissingException, UnavailableException;
}
