package io.sealgate.metadata.commits;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Bounds each volume's open uploads. Counting them reads them all, so one count admits several. A
 * volume can therefore pass the limit by that many for each other replica. Thread-safe.
 */
final class UploadQuota {
  static final int MOST_OPEN_UPLOADS = 10_000;
  private static final int ADMITTED_PER_COUNT = 100;

  private final JdbcClient jdbc;
  private final Cache<Long, AtomicInteger> places =
      CacheBuilder.newBuilder().maximumSize(10_000).build();

  UploadQuota(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  boolean admit(long volumeId) {
    AtomicInteger left = places.getIfPresent(volumeId);
    if (left != null && left.getAndUpdate(count -> Math.max(0, count - 1)) > 0) {
      return true;
    }
    int open =
        jdbc.sql("SELECT count(*) FROM (SELECT FROM uploads WHERE volume_id = ? LIMIT ?) counted")
            .params(volumeId, MOST_OPEN_UPLOADS)
            .query(Integer.class)
            .single();
    int free = Math.min(ADMITTED_PER_COUNT, MOST_OPEN_UPLOADS - open);
    places.put(volumeId, new AtomicInteger(free - 1));
    return free > 0;
  }
}
