package io.sealgate.engine.mirror;

import com.google.common.primitives.Bytes;
import io.sealgate.engine.FullException;
import io.sealgate.engine.MemoryBlobs;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.Backend;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobWriter;
import io.sealgate.engine.blob.Patch;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** A backend in memory that goes away, fills up, and tears the write that it fails at. */
final class FlakyBackend implements Backend {
  final Map<BlobId, byte[]> blobs = new ConcurrentHashMap<>();
  final Set<Long> badSectors = ConcurrentHashMap.newKeySet();
  volatile boolean away;
  volatile boolean full;
  volatile boolean unmounted;
  BlobId undeletable;
  private final String marker;

  FlakyBackend(String marker) {
    this.marker = marker;
  }

  private void requirePresent() throws UnavailableException {
    if (away) {
      throw new UnavailableException("it does not answer");
    }
  }

  @Override
  public BlobWriter create(BlobId id) throws UnavailableException {
    requirePresent();
    ByteArrayOutputStream unsynced = new ByteArrayOutputStream();
    return new BlobWriter() {
      @Override
      public void write(byte[] bytes, int offset, int length) throws UnavailableException {
        if (full) {
          throw new FullException("no room");
        }
        unsynced.write(bytes, offset, length);
      }

      @Override
      public boolean isFull() {
        return false;
      }

      @Override
      public void finish() throws UnavailableException {
        sync();
      }

      @Override
      public boolean sync() throws UnavailableException {
        boolean torn = away || unmounted;
        blobs.merge(id, torn ? new byte[unsynced.size()] : unsynced.toByteArray(), Bytes::concat);
        unsynced.reset();
        if (torn) {
          throw new UnavailableException("it does not answer");
        }
        return true;
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public BlobReader open(BlobId id, long offsetBytes, long lengthBytes)
      throws BlobMissingException, UnavailableException {
    requirePresent();
    if (badSectors.stream().anyMatch(at -> at >= offsetBytes && at < offsetBytes + lengthBytes)) {
      throw new UnavailableException("input/output error");
    }
    return MemoryBlobs.open(id, unmounted ? null : blobs.get(id), offsetBytes, lengthBytes);
  }

  @Override
  public void list(long prefix, Consumer<BlobId> found) throws UnavailableException {
    requirePresent();
    if (!unmounted) {
      blobs.keySet().stream().filter(id -> id.prefix() == prefix).forEach(found);
    }
  }

  @Override
  public OptionalLong length(BlobId id) throws UnavailableException {
    requirePresent();
    return unmounted || !blobs.containsKey(id)
        ? OptionalLong.empty()
        : OptionalLong.of(blobs.get(id).length);
  }

  @Override
  public void patch(BlobId id, List<Patch> patches)
      throws BlobMissingException, UnavailableException {
    if (away || unmounted || full) {
      throw new UnavailableException("it takes no write");
    }
    byte[] content = blobs.getOrDefault(id, new byte[0]);
    for (Patch patch : patches) {
      if (patch.offsetBytes() > content.length) {
        throw BlobMissingException.truncated(id);
      }
      content = Arrays.copyOf(content, (int) Math.max(content.length, patch.endBytes()));
      try (BlobReader source = patch.source().open()) {
        source.readFully(content, (int) patch.offsetBytes(), (int) patch.lengthBytes());
      }
      badSectors.removeIf(at -> at >= patch.offsetBytes() && at < patch.endBytes());
    }
    blobs.put(id, content);
  }

  @Override
  public void delete(BlobId id) throws UnavailableException {
    requirePresent();
    if (id.equals(undeletable)) {
      throw new UnavailableException("that one is protected");
    }
    if (!unmounted) {
      blobs.remove(id);
    }
  }

  @Override
  public Optional<String> readMarker() throws UnavailableException {
    requirePresent();
    return unmounted ? Optional.empty() : Optional.of(marker);
  }

  @Override
  public void writeMarker(String text) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
