package io.sealgate.metadata.volumes;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sealgate.contract.Traffic;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Pipeline;
import io.sealgate.metadata.database.Transactions;
import io.swagger.v3.oas.annotations.media.Schema;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** What a volume holds, measured from its rows, and the traffic that gateways have reported. */
@Component
public final class VolumeStatistics {
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record VolumeStats(
      @Schema(description = "Object volumes only.") @Nullable Long objects,
      long logicalBytes,
      long integrityBytes,
      int largestTrustedRecordBytes,
      double randomBlockFraction,
      double readFraction,
      long reads,
      long writes,
      long readBytes,
      long writtenBytes,
      @Schema(description = "This and all that follows is for block volumes only.")
          @Nullable Long sizeBytes,
      @Nullable Long storedBytes,
      @Nullable Long counterIntervals,
      @Nullable Long snapshots) {}

  private static final String MEASURE_BUCKET =
      """
      SELECT o.*, t.*, greatest(o.root_bytes, p.root_bytes) AS largest_record_bytes,
             NULL::bigint AS size_bytes, NULL::bigint AS stored_bytes,
             NULL::bigint AS counter_intervals, NULL::bigint AS snapshots
      FROM (SELECT count(*) AS objects, sum(size_bytes) AS logical_bytes,
                   sum(integrity_bytes) AS integrity_bytes, sum(assessed_bytes) AS assessed_bytes,
                   sum(random_bytes) AS random_bytes, max(octet_length(root)) AS root_bytes
            FROM objects WHERE volume_id = :id) o
      CROSS JOIN (SELECT max(octet_length(root)) AS root_bytes FROM parts WHERE volume_id = :id) p
      LEFT JOIN volume_traffic t ON t.volume_id = :id
      """;

  // A block volume's trusted record is its root, and its size in 8 bytes.
  private static final String MEASURE_BLOCK =
      """
      SELECT NULL::bigint AS objects, mapped_bytes AS logical_bytes, integrity_bytes,
             assessed_bytes, random_bytes, size_bytes, stored_bytes, counter_intervals, snapshots,
             8 + greatest(octet_length(b.root), s.root_bytes) AS largest_record_bytes, t.*
      FROM block_volumes b
      CROSS JOIN (SELECT count(*) AS snapshots, max(octet_length(root)) AS root_bytes
                  FROM snapshots WHERE volume_id = :id) s
      LEFT JOIN volume_traffic t ON t.volume_id = :id
      WHERE b.volume_id = :id
      """;

  // The row lock makes a volume that is being deleted count as gone, not as a broken foreign key.
  private static final String ADD_TRAFFIC =
      """
      INSERT INTO volume_traffic AS old
      SELECT volume_id, sum(reads), sum(read_bytes), sum(writes), sum(written_bytes)
      FROM unnest(?::bigint[], ?::bigint[], ?::bigint[], ?::bigint[], ?::bigint[])
           AS t (volume_id, reads, read_bytes, writes, written_bytes)
      WHERE EXISTS (SELECT FROM volumes WHERE id = t.volume_id FOR KEY SHARE)
      GROUP BY volume_id ORDER BY volume_id
      ON CONFLICT (volume_id) DO UPDATE SET
        reads = old.reads + excluded.reads, read_bytes = old.read_bytes + excluded.read_bytes,
        writes = old.writes + excluded.writes,
        written_bytes = old.written_bytes + excluded.written_bytes
      """;

  private final JdbcClient jdbc;
  private final Transactions transactions;

  VolumeStatistics(JdbcClient jdbc, Transactions transactions) {
    this.jdbc = jdbc;
    this.transactions = transactions;
  }

  public static void addTraffic(List<Traffic> traffic, Pipeline writes) {
    if (!traffic.isEmpty()) {
      writes.add(
          ADD_TRAFFIC,
          Columns.bigints(traffic, Traffic::getVolumeId),
          Columns.bigints(traffic, Traffic::getReads),
          Columns.bigints(traffic, Traffic::getReadBytes),
          Columns.bigints(traffic, Traffic::getWrites),
          Columns.bigints(traffic, Traffic::getWrittenBytes));
    }
  }

  Optional<VolumeStats> measureBlock(long volumeId) {
    return jdbc.sql(MEASURE_BLOCK)
        .param("id", volumeId)
        .query((row, index) -> read(row))
        .optional();
  }

  VolumeStats measureBucket(long volumeId) {
    return transactions.scan(() ->
        jdbc.sql(MEASURE_BUCKET).param("id", volumeId).query((row, index) -> read(row)).single());
  }

  /** JDBC reads the NULL of an empty sum as 0. */
  private static VolumeStats read(ResultSet row) throws SQLException {
    long reads = row.getLong("reads");
    long writes = row.getLong("writes");
    return new VolumeStats(
        row.getObject("objects", Long.class),
        row.getLong("logical_bytes"),
        row.getLong("integrity_bytes"),
        row.getInt("largest_record_bytes"),
        fraction(row.getLong("random_bytes"), row.getLong("assessed_bytes")),
        fraction(reads, reads + writes),
        reads,
        writes,
        row.getLong("read_bytes"),
        row.getLong("written_bytes"),
        row.getObject("size_bytes", Long.class),
        row.getObject("stored_bytes", Long.class),
        row.getObject("counter_intervals", Long.class),
        row.getObject("snapshots", Long.class));
  }

  private static double fraction(long part, long whole) {
    return whole == 0 ? 0 : (double) part / whole;
  }
}
