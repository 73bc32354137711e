package io.sealgate.engine.volume;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The trusted side of one attached volume, under one lease. Thread-safe; calls block. */
public interface VolumeAnchor {
  /** A blob that the volume holds, and how much of it has been committed. */
  record HeldBlob(BlobId id, long lengthBytes) {}

  /**
   * Figures for the operator.
   *
   * @param assessedBytes with {@code randomBytes}, covers this change alone; the others are totals
   */
  record Usage(
      long mappedBytes,
      long integrityBytes,
      long counterIntervals,
      long assessedBytes,
      long randomBytes) {}

  /**
   * A new root, and what goes with it in one transaction.
   *
   * @param sequence one more than that of the root which this one replaces
   * @param added blobs that the volume did not hold before, all of one writer
   * @param keyVersion that of all that is in the added blobs
   * @param grown blobs that it holds, and that have been appended to
   * @param dropped blobs that the new root does not reach, and no later one will
   */
  record Change(
      long sequence,
      VolumeRoot root,
      List<HeldBlob> added,
      UUID keyVersion,
      List<HeldBlob> grown,
      List<BlobId> dropped,
      Usage usage) {}

  /**
   * Moves the root, and waits for as long as it takes to learn the outcome.
   *
   * @throws UnavailableException if the change was refused and will never be applied
   * @throws DetachedException if it may or may not have been, and no later one will be
   */
  void commit(Change change) throws UnavailableException, DetachedException;

  /** Of the blobs held now, those added up to a sequence number, in some fixed order of ids. */
  List<HeldBlob> blobs(long addedBySequence, Optional<BlobId> after, int limit)
      throws UnavailableException, DetachedException;

  /** As {@link #blobs}, less those that were added under that key version. */
  List<HeldBlob> blobsNotUnder(
      UUID keyVersion, long addedBySequence, Optional<BlobId> after, int limit)
      throws UnavailableException, DetachedException;

  /** Records an integrity event, provided that the lease still holds. */
  void reportDamage(IntegrityException damage) throws UnavailableException, DetachedException;
}
