package io.sealgate.gateway.store;

import io.sealgate.contract.FindFileResponse;
import io.sealgate.contract.StoredFile;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import java.io.IOException;

/** Saves what is left of damaged files, of either kind of volume. Thread-safe; calls block. */
public interface FileSalvage {
  /** The name is an object's key, a snapshot's name, or empty for a block volume itself. */
  FindFileResponse find(String volume, String name, long version) throws UnavailableException;

  /**
   * The next mebibyte or so that verifies, and the ranges between them that do not, as an encoded
   * {@code SalvagedPiece}. The caller must wipe it, and no other copy is left.
   */
  byte[] read(Volume volume, StoredFile file, long offsetBytes) throws IOException;
}
