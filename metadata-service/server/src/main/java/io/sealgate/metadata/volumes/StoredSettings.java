package io.sealgate.metadata.volumes;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.StampedSettings;
import io.sealgate.metadata.database.Columns;
import java.security.SecureRandom;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads and writes the settings of buckets. */
@Component
public final class StoredSettings {
  private static final long CACHE_BYTES = 4 << 20;
  private static final int ENTRY_BYTES = 128;
  private static final SecureRandom RANDOM = new SecureRandom();

  private static final String WRITE =
      """
      WITH stamped AS (UPDATE volumes SET settings_stamp = :stamp WHERE id = :id)
      INSERT INTO bucket_settings VALUES (:id, :settings)
      ON CONFLICT (volume_id) DO UPDATE SET settings = excluded.settings
      """;

  private final JdbcClient jdbc;

  // Stamps are random, so an entry is never wrong, even once the database has been rolled back.
  private final Cache<Long, BucketSettings> byStamp =
      CacheBuilder.newBuilder()
          .maximumWeight(CACHE_BYTES)
          .<Long, BucketSettings>weigher(
              (stamp, settings) -> ENTRY_BYTES + settings.getSerializedSize())
          .build();

  StoredSettings(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  public StampedSettings read(long volumeId) {
    return jdbc.sql(
            "SELECT settings_stamp, settings FROM volumes JOIN bucket_settings ON volume_id = id WHERE id = ?")
        .param(volumeId)
        .query((row, index) ->
            StampedSettings.newBuilder()
                .setStamp(row.getLong(1))
                .setSettings(Columns.message(row, "settings", BucketSettings.parser()))
                .build())
        .optional()
        .orElse(StampedSettings.getDefaultInstance());
  }

  /** As they were at that stamp or, unless the volume is locked, later. */
  public BucketSettings at(long volumeId, long stamp) {
    BucketSettings known =
        stamp == 0 ? BucketSettings.getDefaultInstance() : byStamp.getIfPresent(stamp);
    if (known != null) {
      return known;
    }
    StampedSettings found = read(volumeId);
    byStamp.put(found.getStamp(), found.getSettings());
    return found.getSettings();
  }

  /** The volume must be held, or new. Returns the stamp. */
  long write(long volumeId, BucketSettings settings) {
    long stamp = RANDOM.nextLong() | 1;
    jdbc.sql(WRITE)
        .param("id", volumeId)
        .param("stamp", stamp)
        .param("settings", settings.toByteArray())
        .update();
    return stamp;
  }
}
