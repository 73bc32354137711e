package io.sealgate.engine.blob;

import io.sealgate.engine.UnavailableException;
import java.time.Duration;
import java.util.Optional;

/**
 * Changes a store only while it holds this deployment's marker. Without the marker it is some other
 * place, such as the mount point of an absent disk: unavailable, not tampered with.
 *
 * <p>Reads pass unchecked, since what they return is verified anyway.
 */
public final class MarkedBlobStore implements BlobStore {
  /** Spares a remote store one more request for each blob. */
  private static final long TRUST_NANOS = Duration.ofSeconds(1).toNanos();

  private final BlobStore store;
  private final String deploymentId;
  private volatile long trustedUntilNanos = System.nanoTime();

  public MarkedBlobStore(BlobStore store, String deploymentId) {
    this.store = store;
    this.deploymentId = deploymentId;
  }

  /** Reads the marker now, and throws unless it is this deployment's. */
  public void checkMarker() throws UnavailableException {
    long asked = System.nanoTime();
    Optional<String> marker = store.readMarker();
    if (marker.equals(Optional.of(deploymentId))) {
      trustedUntilNanos = asked + TRUST_NANOS;
      return;
    }
    trustedUntilNanos = asked;
    throw new UnavailableException(
        marker.isEmpty()
            ? "the backend " + store + " lacks its marker " + MARKER_NAME + "; is it mounted?"
            : "the backend " + store + " belongs to another deployment, by its " + MARKER_NAME);
  }

  private void checkMarkerIfStale() throws UnavailableException {
    if (System.nanoTime() - trustedUntilNanos >= 0) {
      checkMarker();
    }
  }

  @Override
  public BlobWriter create(BlobId id) throws UnavailableException {
    checkMarkerIfStale();
    return store.create(id);
  }

  @Override
  public BlobReader open(BlobId id, long offsetBytes, long lengthBytes)
      throws BlobMissingException, UnavailableException {
    return store.open(id, offsetBytes, lengthBytes);
  }

  @Override
  public void delete(BlobId id) throws UnavailableException {
    checkMarkerIfStale();
    store.delete(id);
  }

  @Override
  public Optional<String> readMarker() throws UnavailableException {
    return store.readMarker();
  }

  @Override
  public void writeMarker(String newDeploymentId) throws UnavailableException {
    store.writeMarker(newDeploymentId);
  }

  @Override
  public void close() {
    store.close();
  }

  @Override
  public String toString() {
    return store.toString();
  }
}
