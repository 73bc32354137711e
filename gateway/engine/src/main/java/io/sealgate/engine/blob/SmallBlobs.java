package io.sealgate.engine.blob;

import io.sealgate.engine.UnavailableException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/**
 * Finds and reads blobs whose names and lengths nothing trusted knows. The bytes are unverified.
 */
public final class SmallBlobs {
  private SmallBlobs() {}

  /** Of those under the prefix, the ones with the highest sequences, highest first. */
  public static List<byte[]> latest(Backend backend, long prefix, int most, int maxBytes)
      throws UnavailableException {
    NavigableSet<BlobId> latest =
        new TreeSet<>(Comparator.comparingLong(BlobId::sequence).thenComparingLong(BlobId::writer));
    backend.list(
        prefix,
        id -> {
          latest.add(id);
          if (latest.size() > most) {
            latest.pollFirst();
          }
        });
    List<byte[]> blobs = new ArrayList<>();
    for (BlobId id : latest.reversed()) {
      read(backend, id, maxBytes).ifPresent(blobs::add);
    }
    return blobs;
  }

  /** Empty if it has gone, or is too long. */
  public static Optional<byte[]> read(Backend backend, BlobId id, int maxBytes)
      throws UnavailableException {
    long length = backend.length(id).orElse(0);
    if (length < 1 || length > maxBytes) {
      return Optional.empty();
    }
    byte[] bytes = new byte[(int) length];
    try (BlobReader reader = backend.open(id, 0, length)) {
      reader.readFully(bytes, 0, bytes.length);
      return Optional.of(bytes);
    } catch (BlobMissingException e) {
      return Optional.empty();
    }
  }
}
