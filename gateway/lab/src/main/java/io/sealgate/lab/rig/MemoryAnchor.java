package io.sealgate.lab.rig;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.volume.DetachedException;
import io.sealgate.engine.volume.VolumeAnchor;
import io.sealgate.engine.volume.VolumeAnchor.Change;
import io.sealgate.engine.volume.VolumeAnchor.HeldBlob;
import io.sealgate.engine.volume.VolumeAnchor.Usage;
import io.sealgate.engine.volume.VolumeRoot;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;

/** What the metadata service keeps for one block volume. Thread-safe. */
final class MemoryAnchor {
  /** The volume as one lease finds it. */
  record Lease(VolumeAnchor anchor, VolumeRoot root, long sequence, long storedBytes) {}

  private record Held(long lengthBytes, long addedAtSequence) {}

  private final References references;
  private final NavigableMap<BlobId, Held> blobs =
      new TreeMap<>(Comparator.comparingLong(BlobId::sequence));
  private VolumeRoot root = VolumeRoot.EMPTY;
  private Usage usage = new Usage(0, 0, 0, 0, 0);
  private long sequence;
  private int token;

  MemoryAnchor(References references) {
    this.references = references;
  }

  synchronized Usage usage() {
    return usage;
  }

  synchronized long commits() {
    return sequence;
  }

  synchronized long storedBytes() {
    return blobs.values().stream().mapToLong(Held::lengthBytes).sum();
  }

  /** Voids every earlier lease. */
  synchronized Lease lease() {
    int held = ++token;
    VolumeAnchor anchor =
        new VolumeAnchor() {
          @Override
          public void commit(Change change) throws DetachedException {
            apply(held, change);
          }

          @Override
          public List<HeldBlob> blobs(long addedBySequence, Optional<BlobId> after, int limit) {
            return list(addedBySequence, after, limit);
          }

          // A rig has one key.
          @Override
          public List<HeldBlob> blobsNotUnder(
              UUID keyVersion, long addedBySequence, Optional<BlobId> after, int limit) {
            return List.of();
          }

          @Override
          public void reportDamage(IntegrityException damage) throws DetachedException {
            // The request that met the damage fails, and there is no operator to tell besides.
            check(held);
          }
        };
    return new Lease(anchor, root, sequence, storedBytes());
  }

  /** Voids every lease, and frees the blobs. */
  synchronized void delete() throws UnavailableException {
    token++;
    List<BlobId> held = List.copyOf(blobs.keySet());
    blobs.clear();
    references.remove(held);
  }

  private synchronized void check(int held) throws DetachedException {
    if (held != token) {
      throw new DetachedException("the volume was closed or attached again");
    }
  }

  private synchronized void apply(int held, Change change) throws DetachedException {
    check(held);
    for (HeldBlob blob : change.added()) {
      blobs.put(blob.id(), new Held(blob.lengthBytes(), change.sequence()));
      references.add(blob.id());
    }
    for (HeldBlob blob : change.grown()) {
      blobs.computeIfPresent(
          blob.id(), (id, before) -> new Held(blob.lengthBytes(), before.addedAtSequence()));
    }
    root = change.root();
    usage = change.usage();
    sequence = change.sequence();
    if (!change.dropped().isEmpty()) {
      change.dropped().forEach(blobs::remove);
      try {
        references.remove(change.dropped());
      } catch (UnavailableException e) {
        // Passed on as it is, it would say that the change was refused.
        throw new DetachedException("cannot free a blob: " + e.getMessage());
      }
    }
  }

  private synchronized List<HeldBlob> list(long addedBy, Optional<BlobId> after, int limit) {
    return (after.isPresent() ? blobs.tailMap(after.get(), false) : blobs)
        .entrySet().stream()
            .filter(entry -> entry.getValue().addedAtSequence() <= addedBy)
            .limit(limit)
            .map(entry -> new HeldBlob(entry.getKey(), entry.getValue().lengthBytes()))
            .toList();
  }
}
