package io.sealgate.engine.blob;

import io.sealgate.engine.UnavailableException;
import java.time.Duration;
import java.util.Optional;

/**
 * Changes a store only while it holds the right marker. Without the marker it is some other place,
 * such as the mount point of an absent disk: unavailable, not tampered with.
 *
 * <p>Reads pass unchecked, since what they return is verified anyway.
 */
public final class MarkedBlobStore implements CheckedAccess {
  /** Spares a remote store one more request for each blob. */
  private static final long TRUST_NANOS = Duration.ofSeconds(1).toNanos();

  private final BlobStore store;
  private final String marker;
  private volatile long trustedUntilNanos = System.nanoTime();

  public MarkedBlobStore(BlobStore store, String marker) {
    this.store = store;
    this.marker = marker;
  }

  @Override
  public void checkMarker() throws UnavailableException {
    long asked = System.nanoTime();
    Optional<String> found = store.readMarker();
    if (found.equals(Optional.of(marker))) {
      trustedUntilNanos = asked + TRUST_NANOS;
      return;
    }
    trustedUntilNanos = asked;
    throw new UnavailableException(
        "the backend "
            + store
            + found
                .map(this::describeOther)
                .orElse(" lacks its marker " + BlobStore.MARKER_NAME + "; is it mounted?"));
  }

  private String describeOther(String found) {
    return DeploymentMarker.parse(marker)
        .flatMap(own -> DeploymentMarker.backendOf(own.deploymentId(), found))
        .map(other -> " holds the marker of backend " + other + "; is the right disk mounted?")
        .orElse(" belongs to another deployment, by its " + BlobStore.MARKER_NAME);
  }

  /** As {@link #checkMarker}, unless that passed a moment ago. */
  public void checkMarkerIfStale() throws UnavailableException {
    if (System.nanoTime() - trustedUntilNanos >= 0) {
      checkMarker();
    }
  }

  @Override
  public boolean isRemote() {
    return store.isRemote();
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

  public void delete(BlobId id) throws UnavailableException {
    checkMarkerIfStale();
    store.delete(id);
  }

  @Override
  public String toString() {
    return store.toString();
  }
}
