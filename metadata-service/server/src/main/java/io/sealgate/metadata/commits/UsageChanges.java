package io.sealgate.metadata.commits;

import static java.util.Objects.requireNonNull;

import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Pipeline;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * What one transaction adds to the plaintext that its volumes hold, and what their quotas leave.
 */
final class UsageChanges {
  private static final int SHARDS = 16;

  private static final String APPLY =
      """
      INSERT INTO bucket_usage AS old (shard, volume_id, used_bytes)
      SELECT ?, * FROM unnest(?::bigint[], ?::bigint[])
      ON CONFLICT (volume_id, shard) DO UPDATE SET used_bytes = old.used_bytes + excluded.used_bytes
      """;

  private final SortedMap<Long, Long> changes = new TreeMap<>();
  private final Map<Long, Long> roomAtStart = new HashMap<>();

  /**
   * Commits to a volume with a quota take turns from here on, so that two cannot take the same
   * room.
   */
  void holdQuotas(JdbcClient jdbc, Map<Long, ObjectRows.VolumeRules> volumes) {
    List<Long> limited =
        volumes.keySet().stream()
            .filter(id -> requireNonNull(volumes.get(id)).quotaBytes() > 0)
            .toList();
    if (limited.isEmpty()) {
      return;
    }
    Locks.holdQuotas(jdbc, limited);
    for (long id : limited) {
      long usedBytes = jdbc.sql("SELECT used_bytes_of(?)").param(id).query(Long.class).single();
      roomAtStart.put(id, requireNonNull(volumes.get(id)).quotaBytes() - usedBytes);
    }
  }

  /** A change that frees space always fits, even in a volume that is over its quota. */
  boolean fits(long volumeId, long growthBytes) {
    Long room = roomAtStart.get(volumeId);
    return room == null
        || growthBytes <= 0
        || growthBytes <= room - changes.getOrDefault(volumeId, 0L);
  }

  void add(long volumeId, long bytes) {
    changes.merge(volumeId, bytes, Long::sum);
  }

  void writeTo(Pipeline writes, long writer) {
    changes.values().removeIf(bytes -> bytes == 0);
    if (!changes.isEmpty()) {
      writes.add(
          APPLY,
          Math.floorMod(writer, SHARDS),
          Columns.bigints(changes.keySet(), Long::longValue),
          Columns.bigints(changes.values(), Long::longValue));
    }
  }
}
