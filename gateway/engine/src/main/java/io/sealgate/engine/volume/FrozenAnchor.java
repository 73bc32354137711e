package io.sealgate.engine.volume;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The anchor of a root that is only read. */
final class FrozenAnchor implements VolumeAnchor {
  private final Snapshot.DamageListener listener;

  FrozenAnchor(Snapshot.DamageListener listener) {
    this.listener = listener;
  }

  @Override
  public void commit(Change change) throws DetachedException {
    throw new DetachedException("a snapshot cannot be changed");
  }

  @Override
  public List<HeldBlob> blobs(long addedBySequence, Optional<BlobId> after, int limit) {
    return List.of();
  }

  @Override
  public List<HeldBlob> blobsNotUnder(
      UUID keyVersion, long addedBySequence, Optional<BlobId> after, int limit) {
    return List.of();
  }

  @Override
  public void reportDamage(IntegrityException damage)
      throws UnavailableException, DetachedException {
    listener.damaged(damage);
  }
}
