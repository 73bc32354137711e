package io.sealgate.it;

import static io.sealgate.it.harness.Content.KIB;
import static io.sealgate.it.harness.Content.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import tools.jackson.databind.JsonNode;

/** What PostgreSQL holds for a file does not grow with its blocks. */
@ExtendWith(Deployments.class)
class TrustedStateIT {
  private static final String LARGEST_ROOT =
      """
      SELECT max(octet_length(root)) FROM objects
      WHERE volume_id = (SELECT id FROM volumes WHERE name = ?)
      """;

  /**
   * Each table's rows as text, which compression cannot shrink. The statistics are left out: they
   * grow with the clock, whatever is stored.
   */
  private static final String ALL_ROWS =
      """
      SELECT tablename, (xpath('//size/text()', query_to_xml(
          format('SELECT coalesce(sum(length(t::text)), 0) AS size FROM %I t', tablename),
          false, true, '')))[1]::text::bigint
      FROM pg_tables WHERE schemaname = 'public'
        AND tablename NOT IN ('workload_totals', 'workload_periods', 'gateway_costs')
      """;

  /** Rows are counted in hex, and writers change by a few digits meanwhile. */
  private static final int ALLOWANCE_PER_BLOB = 1000;

  @ParameterizedTest
  @FieldSource("io.sealgate.it.harness.Admin#SCHEMES")
  @Tag("full")
  void recordIsSmallAndRowsDoNotGrowWithBlocks(String scheme, Deployment deployment)
      throws SQLException {
    String volume = "trusted-" + scheme;
    deployment
        .admin()
        .post("/volumes", Map.of("name", volume, "scheme", scheme, "blockSizeBytes", 4 * KIB));
    try (Bucket bucket = deployment.endpoint().bucket(volume);
        Connection database = deployment.database()) {
      bucket.put("tiny", new byte[1]);
      // Earlier tests' garbage would move between tables while they are measured.
      Garbage.awaitCollection(deployment, bucket);

      // 18,000 blocks, each of which needs a leaf under every scheme.
      byte[] large = Content.RANDOM.bytes(72_000 * KIB, 1);
      Map<String, Long> before = sizes(database);
      int blobs = deployment.blobsAddedBy(() -> bucket.put("large", large)).size();
      // A table that shrinks meanwhile must not hide one that grows.
      Map<String, Long> growth = sizes(database);
      growth.replaceAll((table, size) -> Math.max(0, size - before.get(table)));
      assertThat(growth.values().stream().mapToLong(Long::longValue).sum())
          .as("%s", growth)
          .isBetween(1L, (long) blobs * ALLOWANCE_PER_BLOB);

      bucket.putInParts("parts", Content.TEXT.bytes(11 * MIB, 2), 5 * MIB + 1, 10 * MIB + 7);
      JsonNode stats = deployment.json("volume", "stats", volume);
      assertThat(stats.get("largestTrustedRecordBytes").asLong())
          .isEqualTo(query(database, LARGEST_ROOT, volume))
          .isBetween(32L, 200L);
      assertThat(stats.get("logicalBytes").asLong()).isEqualTo(1L + large.length + 11 * MIB);
      assertThat(stats.get("integrityBytes").asLong()).isGreaterThan(18_000L * 12);
      bucket.assertHolds("large", large);
    }
  }

  private static long query(Connection database, String sql, String argument) throws SQLException {
    try (PreparedStatement statement = database.prepareStatement(sql)) {
      statement.setString(1, argument);
      try (ResultSet row = statement.executeQuery()) {
        assertThat(row.next()).isTrue();
        return row.getLong(1);
      }
    }
  }

  private static Map<String, Long> sizes(Connection database) throws SQLException {
    Map<String, Long> sizes = new TreeMap<>();
    try (PreparedStatement statement = database.prepareStatement(ALL_ROWS);
        ResultSet row = statement.executeQuery()) {
      while (row.next()) {
        sizes.put(row.getString(1), row.getLong(2));
      }
    }
    return sizes;
  }
}
