package io.sealgate.gateway.store;

import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import java.util.Optional;

/**
 * Tells that two roots have the same plaintext, because rewrites alone lie between them. An ETag
 * would not do: MD5s can be made to collide.
 */
final class Lineage {
  private Lineage() {}

  static ByteString of(ObjectEntry object) {
    return object.getLineage().isEmpty()
        ? ByteString.copyFrom(Hashing.sha256().hashBytes(object.getRoot().toByteArray()).asBytes())
        : object.getLineage();
  }

  /** What that version is now, if that is the same plaintext under another root. */
  static Optional<ObjectEntry> successor(Catalog catalog, Volume volume, ObjectEntry object)
      throws UnavailableException {
    return Optional.of(catalog.lookupAgain(volume, object))
        .filter(found -> found.hasObject() && found.getVolume().getId() == volume.getId())
        .map(LookupResult::getObject)
        .filter(now -> !now.getRoot().equals(object.getRoot()) && of(now).equals(of(object)));
  }
}
