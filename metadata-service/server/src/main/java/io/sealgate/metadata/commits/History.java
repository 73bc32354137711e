package io.sealgate.metadata.commits;

import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The versions of one locked key. They are read when they are needed, from a table that the
 * transaction has not written to yet.
 *
 * <p>Invariant: every stored row up to {@code readThrough} is in {@code known} or in {@code
 * removed}.
 */
final class History {
  private static final long OLDEST = 0;

  private static final String FIRST_FROM =
      """
      SELECT %s FROM objects WHERE volume_id = :volume AND key = :key
        AND version >= coalesce(:from::bigint, null_version_of(:volume, :key))
      ORDER BY version LIMIT 1
      """
          .formatted(StoredVersion.COLUMNS);

  private final JdbcClient jdbc;
  private final ObjectAddress address;
  private final NavigableMap<Long, StoredVersion> known = new TreeMap<>();
  private final Set<Long> removed = new HashSet<>();
  private final Consumer<StoredVersion> onRead;
  private long readThrough = Long.MIN_VALUE;

  /** Tells {@code onRead} of each row that it reads by itself. */
  History(JdbcClient jdbc, ObjectAddress address, Consumer<StoredVersion> onRead) {
    this.jdbc = jdbc;
    this.address = address;
    this.onRead = onRead;
  }

  /** Spares it a read. Null if the key has no row. */
  void beginWith(@Nullable StoredVersion newest) {
    readThrough = newest == null ? OLDEST : newest.version;
    Optional.ofNullable(newest).ifPresent(this::admit);
  }

  Optional<StoredVersion> newest() {
    while (readThrough < OLDEST && (known.isEmpty() || known.firstKey() > readThrough)) {
      Optional<StoredVersion> next = firstFrom(readThrough + 1);
      readThrough = next.map(row -> row.version).orElse(OLDEST);
      next.ifPresent(this::admit);
    }
    return Optional.ofNullable(known.firstEntry()).map(Map.Entry::getValue);
  }

  /** 0 names the null version. */
  Optional<StoredVersion> find(long version) {
    if (version > readThrough && inMemory(version).isEmpty()) {
      firstFrom(version == 0 ? null : version).ifPresent(this::admit);
    }
    return inMemory(version);
  }

  private Optional<StoredVersion> inMemory(long version) {
    return version == 0
        ? known.values().stream().filter(row -> !row.hasId).findAny()
        : Optional.ofNullable(known.get(version));
  }

  /** It must sort before all the others, and takes the place of {@code replaced}. */
  void add(StoredVersion row, @Nullable StoredVersion replaced) {
    newest().ifPresent(previous -> previous.retire(row.modifiedEpochSeconds));
    if (replaced != null) {
      forget(replaced);
    }
    known.put(row.version, row);
  }

  void remove(StoredVersion row) {
    forget(row);
    newest().ifPresent(StoredVersion::becomeNewest);
  }

  /** The stored rows that are to go, less one that a fresh row overwrites. */
  Stream<Long> deletions() {
    return removed.stream().filter(version -> !known.containsKey(version));
  }

  Stream<StoredVersion> writes() {
    return known.values().stream().filter(StoredVersion::needsWriting);
  }

  boolean hasChanged() {
    return !removed.isEmpty() || writes().findAny().isPresent();
  }

  private void forget(StoredVersion row) {
    known.remove(row.version);
    if (!row.fresh) {
      removed.add(row.version);
    }
  }

  private void admit(StoredVersion row) {
    if (!removed.contains(row.version)) {
      known.putIfAbsent(row.version, row);
    }
  }

  private Optional<StoredVersion> firstFrom(@Nullable Long version) {
    Optional<StoredVersion> found =
        jdbc.sql(FIRST_FROM)
            .param("volume", address.volumeId())
            .param("key", address.keyBytes())
            .param("from", version)
            .query((row, index) -> new StoredVersion(row))
            .optional();
    found.ifPresent(onRead);
    return found;
  }
}
