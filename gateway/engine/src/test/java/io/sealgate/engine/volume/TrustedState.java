package io.sealgate.engine.volume;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobLedger;
import io.sealgate.engine.volume.VolumeAnchor.HeldBlob;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/**
 * What the metadata service keeps for a volume. It deletes a blob the moment that none holds it.
 */
final class TrustedState {
  record Snapshot(VolumeRoot root, Map<BlobId, Long> blobs) {}

  private static final Comparator<BlobId> ORDER =
      Comparator.comparingLong(BlobId::writer).thenComparingLong(BlobId::sequence);

  final List<IntegrityException> events = new CopyOnWriteArrayList<>();
  volatile VolumeRoot root = VolumeRoot.EMPTY;
  volatile VolumeAnchor.Usage usage;
  volatile long sequence;
  volatile int largestRootBytes;
  volatile Runnable beforeCommit = () -> {};

  private final TreeMap<BlobId, Long> lengths = new TreeMap<>(ORDER);
  private final Map<BlobId, Long> addedAt = new HashMap<>();
  private final Map<BlobId, UUID> keyOf = new HashMap<>();
  private final List<Snapshot> snapshots = new ArrayList<>();
  private final AppendingStore backend;
  private final Faults faults;
  private int token;

  TrustedState(AppendingStore backend, Faults faults) {
    this.backend = backend;
    this.faults = faults;
  }

  synchronized long storedBytes() {
    return lengths.values().stream().mapToLong(Long::longValue).sum();
  }

  synchronized Set<UUID> keysInUse() {
    return lengths.keySet().stream().map(keyOf::get).collect(Collectors.toSet());
  }

  synchronized Snapshot snapshot() {
    Snapshot snapshot = new Snapshot(root, Map.copyOf(lengths));
    snapshots.add(snapshot);
    return snapshot;
  }

  synchronized void delete(Snapshot snapshot) {
    snapshots.remove(snapshot);
    collect(snapshot.blobs().keySet());
  }

  synchronized void restore(Snapshot snapshot) {
    List<BlobId> before = List.copyOf(lengths.keySet());
    token++;
    sequence++;
    root = snapshot.root();
    lengths.clear();
    lengths.putAll(snapshot.blobs());
    collect(before);
  }

  private void collect(Collection<BlobId> released) {
    released.stream()
        .filter(id -> !lengths.containsKey(id))
        .filter(id -> snapshots.stream().noneMatch(kept -> kept.blobs().containsKey(id)))
        .forEach(backend::delete);
  }

  /** Voids every earlier lease. */
  synchronized VolumeAnchor lease(BlobLedger ledger) {
    int held = ++token;
    return new VolumeAnchor() {
      @Override
      public void commit(Change change) throws UnavailableException, DetachedException {
        beforeCommit.run();
        faults.step();
        apply(held, change, ledger);
        faults.pass();
      }

      @Override
      public List<HeldBlob> blobs(long addedBySequence, Optional<BlobId> after, int limit) {
        return list(null, addedBySequence, after, limit);
      }

      @Override
      public List<HeldBlob> blobsNotUnder(
          UUID keyVersion, long addedBySequence, Optional<BlobId> after, int limit) {
        return list(keyVersion, addedBySequence, after, limit);
      }

      @Override
      public void reportDamage(IntegrityException damage) throws DetachedException {
        check(held);
        events.add(damage);
      }
    };
  }

  private synchronized void check(int held) throws DetachedException {
    if (held != token) {
      throw new DetachedException("fenced");
    }
  }

  private synchronized void apply(int held, VolumeAnchor.Change change, BlobLedger ledger)
      throws DetachedException {
    check(held);
    assertThat(change.sequence()).isEqualTo(sequence + 1);
    for (HeldBlob blob : change.added()) {
      assertThat(ledger.report().pendingSequences()).contains(blob.id().sequence());
      assertThat(lengths.put(blob.id(), blob.lengthBytes())).isNull();
      assertThat(backend.blobs.get(blob.id()).length).isEqualTo(blob.lengthBytes());
      addedAt.put(blob.id(), change.sequence());
      keyOf.put(blob.id(), change.keyVersion());
    }
    for (HeldBlob blob : change.grown()) {
      assertThat(lengths.put(blob.id(), blob.lengthBytes())).isLessThan(blob.lengthBytes());
      assertThat(keyOf.get(blob.id())).isEqualTo(change.keyVersion());
    }
    change.dropped().forEach(id -> assertThat(lengths.remove(id)).isNotNull());
    byte[] record = change.root().encode();
    largestRootBytes = Math.max(largestRootBytes, record.length);
    root = VolumeRoot.decode(record);
    usage = change.usage();
    sequence++;
    collect(change.dropped());
  }

  private synchronized List<HeldBlob> list(
      UUID exceptKey, long addedBy, Optional<BlobId> after, int limit) {
    return (after.isPresent() ? lengths.tailMap(after.get(), false) : lengths)
        .entrySet().stream()
            .filter(entry -> addedAt.get(entry.getKey()) <= addedBy)
            .filter(entry -> !keyOf.get(entry.getKey()).equals(exceptKey))
            .limit(limit)
            .map(entry -> new HeldBlob(entry.getKey(), entry.getValue()))
            .toList();
  }
}
