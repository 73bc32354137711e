package io.sealgate.lab.rig;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.object.Sealed;
import io.sealgate.engine.tree.Root;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** An object that a {@link LocalEngine} holds until it is freed. */
public final class LocalObject {
  private final Root root;
  private final long integrityBytes;
  private final List<BlobId> blobs;
  private final References references;
  private final AtomicBoolean freed = new AtomicBoolean();

  LocalObject(Sealed sealed, References references) {
    this.root = sealed.root();
    this.integrityBytes = sealed.integrityBytes();
    this.blobs = sealed.blobs().ids();
    this.references = references;
    blobs.forEach(references::add);
    sealed.blobs().markCommitted();
    sealed.blobs().close();
  }

  public Root root() {
    return root;
  }

  public long lengthBytes() {
    return root.lengthBytes();
  }

  /** What is stored for it besides its sealed blocks. */
  public long integrityBytes() {
    return integrityBytes;
  }

  /** Deletes its blobs, but for one that another object shares. A second call does nothing. */
  public void free() throws UnavailableException {
    if (freed.compareAndSet(false, true)) {
      references.remove(blobs);
    }
  }
}
