package io.sealgate.backends;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.Backend;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobWriter;
import io.sealgate.engine.blob.Patch;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** Refuses every change, so that not even a mirror's repair on reading gets through. */
record ReadOnlyBackend(Backend backend) implements Backend {
  @Override
  public BlobReader open(BlobId id, long offsetBytes, long lengthBytes)
      throws BlobMissingException, UnavailableException {
    return backend.open(id, offsetBytes, lengthBytes);
  }

  @Override
  public OptionalLong length(BlobId id) throws UnavailableException {
    return backend.length(id);
  }

  @Override
  public void list(long prefix, Consumer<BlobId> found) throws UnavailableException {
    backend.list(prefix, found);
  }

  @Override
  public Optional<String> readMarker() throws UnavailableException {
    return backend.readMarker();
  }

  @Override
  public long targetBlobBytes() {
    return backend.targetBlobBytes();
  }

  @Override
  public boolean isRemote() {
    return backend.isRemote();
  }

  @Override
  public BlobWriter create(BlobId id) throws UnavailableException {
    throw refusal("write");
  }

  @Override
  public void patch(BlobId id, List<Patch> patches) throws UnavailableException {
    throw refusal("write");
  }

  @Override
  public void delete(BlobId id) throws UnavailableException {
    throw refusal("delete");
  }

  @Override
  public void removeLeftovers(long prefix) throws UnavailableException {
    throw refusal("delete");
  }

  @Override
  public void writeMarker(String deploymentId) throws UnavailableException {
    throw refusal("write its marker");
  }

  private UnavailableException refusal(String action) {
    return Failures.unavailable(this, action, "it was opened only for reading");
  }

  @Override
  public void close() {
    backend.close();
  }

  @Override
  public String toString() {
    return backend.toString();
  }
}
