package io.sealgate.gateway.store;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.UnreadableException;
import io.sealgate.engine.blob.BlobAccess;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobWriter;
import io.sealgate.engine.blob.Extent;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Storage whose failed reads are {@link UnreadableException}s, with the range in the blob. That
 * tells them from the failures of whatever else a read of an object needs: its key, and its sink.
 */
public record BackendReads(BlobAccess store) implements BlobAccess {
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
  public Optional<byte[]> goodCopy(Extent where, Predicate<byte[]> check)
      throws UnreadableException {
    try {
      return store.goodCopy(where, check);
    } catch (UnavailableException e) {
      throw new UnreadableException(e, where.offsetBytes(), where.lengthBytes());
    }
  }

  @Override
  public boolean isRemote() {
    return store.isRemote();
  }

  @Override
  public BlobWriter create(BlobId id) throws UnavailableException {
    return store.create(id);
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
