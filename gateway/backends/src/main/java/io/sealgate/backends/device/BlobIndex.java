package io.sealgate.backends.device;

import static java.util.Comparator.comparingLong;

import io.sealgate.engine.blob.BlobId;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The blobs that the durable table names. Thread-safe, given one writer for each blob. */
final class BlobIndex {
  static final Comparator<BlobId> ORDER =
      comparingLong(BlobId::prefix)
          .thenComparingLong(BlobId::writer)
          .thenComparingLong(BlobId::sequence);

  /** A blob from its first commit to its deletion. */
  static final class Entry {
    private volatile List<Run> runs = List.of();

    /** Empty once the blob is deleted, and before its blocks can be used again. */
    List<Run> runs() {
      return runs;
    }
  }

  /** Sorted, since ids from the device could be chosen to collide in a hash table. */
  private final NavigableMap<BlobId, Entry> entries = new ConcurrentSkipListMap<>(ORDER);

  @Nullable Entry find(BlobId id) {
    return entries.get(id);
  }

  /** Empty if there is no such blob. */
  List<Run> runsOf(BlobId id) {
    Entry entry = entries.get(id);
    return entry == null ? List.of() : entry.runs;
  }

  void forEach(long prefix, Consumer<BlobId> found) {
    BlobId first = new BlobId(prefix, Long.MIN_VALUE, Long.MIN_VALUE);
    BlobId last = new BlobId(prefix, Long.MAX_VALUE, Long.MAX_VALUE);
    entries.subMap(first, true, last, true).keySet().forEach(found);
  }

  void put(BlobId id, List<Run> runs) {
    entries.computeIfAbsent(id, absent -> new Entry()).runs = List.copyOf(runs);
  }

  void remove(BlobId id) {
    Entry entry = entries.remove(id);
    if (entry != null) {
      entry.runs = List.of();
    }
  }
}
