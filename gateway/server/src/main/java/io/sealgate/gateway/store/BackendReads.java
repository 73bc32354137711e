package io.sealgate.gateway.store;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.UnreadableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobStore;
import io.sealgate.engine.blob.BlobWriter;
import java.util.Optional;

/**
 * A store whose failed reads are {@link UnreadableException}s, with the range in the blob. That
 * tells them from the failures of whatever else a read of an object needs: its key, and its sink.
 */
record BackendReads(BlobStore store) implements BlobStore {
  @Override
  public BlobReader open(BlobId id, long offsetBytes, long lengthBytes)
      throws BlobMissingException, UnreadableException {
    try {
      return new Reader(store.open(id, offsetBytes, lengthBytes), offsetBytes, lengthBytes);
    } catch (UnavailableException e) {
      throw new UnreadableException(e, offsetBytes, lengthBytes);
    }
  }

  @Override
  public BlobWriter create(BlobId id) throws UnavailableException {
    return store.create(id);
  }

  @Override
  public void delete(BlobId id) throws UnavailableException {
    store.delete(id);
  }

  @Override
  public Optional<String> readMarker() throws UnavailableException {
    return store.readMarker();
  }

  @Override
  public void writeMarker(String deploymentId) throws UnavailableException {
    store.writeMarker(deploymentId);
  }

  @Override
  public void close() {
    store.close();
  }

  private record Reader(BlobReader reader, long offsetBytes, long lengthBytes)
      implements BlobReader {
    @Override
    public void readFully(byte[] into, int offset, int length)
        throws BlobMissingException, UnreadableException {
      try {
        reader.readFully(into, offset, length);
      } catch (UnavailableException e) {
        throw new UnreadableException(e, offsetBytes, lengthBytes);
      }
    }

    @Override
    public void close() {
      reader.close();
    }
  }
}
