package io.sealgate.gateway.mirror;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.Backend;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobWriter;
import io.sealgate.engine.blob.Patch;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** Stands for a backend that this gateway cannot open, as for want of credentials. */
record UnopenedBackend(String url, String reason) implements Backend {
  @Override
  public BlobWriter create(BlobId id) throws UnavailableException {
    throw failure();
  }

  @Override
  public BlobReader open(BlobId id, long offsetBytes, long lengthBytes)
      throws UnavailableException {
    throw failure();
  }

  @Override
  public void delete(BlobId id) throws UnavailableException {
    throw failure();
  }

  @Override
  public void list(long prefix, Consumer<BlobId> found) throws UnavailableException {
    throw failure();
  }

  @Override
  public OptionalLong length(BlobId id) throws UnavailableException {
    throw failure();
  }

  @Override
  public void patch(BlobId id, List<Patch> patches) throws UnavailableException {
    throw failure();
  }

  @Override
  public Optional<String> readMarker() throws UnavailableException {
    throw failure();
  }

  @Override
  public void writeMarker(String text) throws UnavailableException {
    throw failure();
  }

  private UnavailableException failure() {
    return new UnavailableException("the backend " + url + " cannot be opened: " + reason);
  }

  @Override
  public void close() {}

  @Override
  public String toString() {
    return url;
  }
}
