package io.sealgate.metadata.volumes;

import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * A block volume's row, locked until the transaction ends. Whatever changes the lease, the root or
 * the snapshots holds this lock, so each sees all that the others did.
 *
 * @param busyMillis if above zero, hosts may be served for this much longer without a renewal
 * @param restoring whether the held blobs are still behind a restore
 */
public record BlockRow(long sizeBytes, long leaseGateway, long busyMillis, boolean restoring) {
  /** The time at which a row's lease has run out for certain, as SQL. Null without a lease. */
  public static final String LEASE_END = "(lease_renewed_at + lease_term)";

  // After a wait for the lock, PostgreSQL computes the columns again from the newest row.
  private static final String LOCK =
      """
      SELECT size_bytes, lease_gateway, restoring_from IS NOT NULL AS restoring,
        CASE WHEN lease_in_use THEN ceil(1000 * date_part('epoch', %s - clock_timestamp()))::bigint
        END AS busy_millis
      FROM block_volumes WHERE volume_id = ? FOR NO KEY UPDATE
      """
          .formatted(LEASE_END);

  /** Declines the request if there is no such block volume. */
  public static BlockRow lock(JdbcClient jdbc, long volumeId) {
    return jdbc.sql(LOCK)
        .param(volumeId)
        .query((row, index) ->
            new BlockRow(
                row.getLong("size_bytes"),
                row.getLong("lease_gateway"),
                row.getLong("busy_millis"),
                row.getBoolean("restoring")))
        .optional()
        .orElseThrow(
            () -> new RequestException(Reason.NOT_FOUND, "There is no such block volume."));
  }

  public void refuseIfLoggedIn(String volumeName) {
    if (busyMillis > 0) {
      throw new RequestException(
          Reason.CONFLICT,
          "A host is logged in to the volume "
              + volumeName
              + ": log it out first. If none is, its gateway has just died, or cannot flush the volume's write cache.");
    }
  }
}
