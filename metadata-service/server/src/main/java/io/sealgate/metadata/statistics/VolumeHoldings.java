package io.sealgate.metadata.statistics;

import io.sealgate.metadata.database.Transactions;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Measures what a volume holds, from its rows. */
@Component
public final class VolumeHoldings {
  private static final String MEASURE_BUCKET =
      """
      SELECT o.*, greatest(o.root_bytes, p.root_bytes) AS largest_record_bytes,
             NULL::bigint AS size_bytes, NULL::bigint AS stored_bytes,
             NULL::bigint AS counter_intervals, NULL::bigint AS snapshots
      FROM (SELECT count(*) AS objects, sum(size_bytes) AS logical_bytes,
                   sum(integrity_bytes) AS integrity_bytes, sum(assessed_bytes) AS assessed_bytes,
                   sum(random_bytes) AS random_bytes, max(octet_length(root)) AS root_bytes
            FROM objects WHERE volume_id = :id AND NOT delete_marker) o
      CROSS JOIN (SELECT max(octet_length(root)) AS root_bytes FROM parts WHERE volume_id = :id) p
      WHERE EXISTS (SELECT FROM buckets WHERE id = :id)
      """;

  // A block volume's trusted record is its root, and its size in 8 bytes.
  private static final String MEASURE_BLOCK =
      """
      SELECT NULL::bigint AS objects, mapped_bytes AS logical_bytes, integrity_bytes,
             assessed_bytes, random_bytes, size_bytes, stored_bytes, counter_intervals, snapshots,
             8 + greatest(octet_length(b.root), s.root_bytes) AS largest_record_bytes
      FROM block_volumes b
      CROSS JOIN (SELECT count(*) AS snapshots, max(octet_length(root)) AS root_bytes
                  FROM snapshots WHERE volume_id = :id) s
      WHERE b.volume_id = :id
      """;

  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final RecentValues<Optional<Holdings>> recent = new RecentValues<>();

  VolumeHoldings(JdbcClient jdbc, Transactions transactions) {
    this.jdbc = jdbc;
    this.transactions = transactions;
  }

  /** Empty if the volume is gone. Reads the row of every object. */
  public Optional<Holdings> measure(long volumeId) {
    return query(MEASURE_BLOCK, volumeId)
        .or(() -> transactions.scan(() -> query(MEASURE_BUCKET, volumeId)));
  }

  /** As {@link #measure}, unless that was done a short while ago. */
  public Optional<Holdings> measureIfDue(long volumeId, Duration leastAge) {
    return recent.get(volumeId, leastAge, () -> measure(volumeId));
  }

  /** What {@link #measureIfDue} last found. Does not block. */
  public Optional<Holdings> lastMeasured(long volumeId) {
    return recent.peek(volumeId).flatMap(found -> found);
  }

  private Optional<Holdings> query(String sql, long volumeId) {
    return jdbc.sql(sql).param("id", volumeId).query((row, index) -> read(row)).optional();
  }

  /** JDBC reads the NULL of an empty sum as 0. */
  private static Holdings read(ResultSet row) throws SQLException {
    return new Holdings(
        row.getObject("objects", Long.class),
        row.getLong("logical_bytes"),
        row.getLong("integrity_bytes"),
        row.getInt("largest_record_bytes"),
        Figures.share(row.getLong("random_bytes"), row.getLong("assessed_bytes")),
        row.getObject("size_bytes", Long.class),
        row.getObject("stored_bytes", Long.class),
        row.getObject("counter_intervals", Long.class),
        row.getObject("snapshots", Long.class));
  }
}
