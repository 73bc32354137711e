package io.sealgate.engine.object;

import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobLedger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Blobs that cannot be freed, because their commit may still come. For one thread. */
public final class HeldBlobs implements AutoCloseable {
  private final BlobLedger ledger;
  private final List<BlobId> ids = new ArrayList<>();
  private @Nullable SharedBlob packed;
  private boolean committed;

  HeldBlobs(BlobLedger ledger) {
    this.ledger = ledger;
  }

  void add(BlobId id) {
    ids.add(id);
  }

  void addPacked(SharedBlob blob) {
    add(blob.id());
    packed = blob;
  }

  /** The one among them that holds other content too, if any. */
  public Optional<SharedBlob> shared() {
    return Optional.ofNullable(packed).filter(blob -> blob.parts() > 1);
  }

  public List<BlobId> ids() {
    return List.copyOf(ids);
  }

  /** Says that the metadata service has confirmed a commit that names these blobs. */
  public void markCommitted() {
    committed = true;
  }

  /** Unless marked committed, the blobs are left to the metadata service to keep or to free. */
  @Override
  public void close() {
    ids.forEach(id -> ledger.release(id, committed));
    ids.clear();
  }
}
