package io.sealgate.gateway.store;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobAccess;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobWriter;

/** Storage in which nothing may be written, for the reason given. */
record ReadOnlyAccess(BlobAccess store, String reason) implements BlobAccess {
  @Override
  public BlobWriter create(BlobId id) throws UnavailableException {
    throw new UnavailableException(reason);
  }

  @Override
  public BlobReader open(BlobId id, long offsetBytes, long lengthBytes)
      throws BlobMissingException, UnavailableException {
    return store.open(id, offsetBytes, lengthBytes);
  }
}
