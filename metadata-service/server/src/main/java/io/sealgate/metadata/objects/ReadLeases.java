package io.sealgate.metadata.objects;

import io.sealgate.contract.ReadLeaseRequest;
import io.sealgate.contract.ReadLeaseResponse;
import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.keys.Randomness;
import io.sealgate.metadata.volumes.VolumeNames;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Grants and renews read leases. The schema's {@code end_read_leases} ends them. */
@Component
public final class ReadLeases {
  // With the row and the volume held, no change is under way, and each later one sees the lease.
  // Neither lock is waited for, and in one statement no stalled replica can keep them.
  private static final String GRANT =
      """
      WITH bucket AS MATERIALIZED (SELECT id FROM buckets WHERE name = :name FOR SHARE SKIP LOCKED),
      held AS MATERIALIZED (SELECT id FROM bucket WHERE %s),
      forgotten AS (
        DELETE FROM read_leases
        WHERE volume_id = (SELECT id FROM held) AND reader <> :reader AND renewed_at < now() - interval '1 hour')
      INSERT INTO read_leases (volume_id, reader, token) SELECT id, :reader, :token FROM held
      ON CONFLICT (volume_id, reader) DO UPDATE SET token = excluded.token, renewed_at = excluded.renewed_at
      RETURNING token, read_lease_millis()
      """
          .formatted(Locks.TRY_HOLD_VOLUME);

  // A row that is locked is being ended.
  private static final String RENEW =
      """
      UPDATE read_leases SET renewed_at = clock_timestamp()
      WHERE reader = :reader AND volume_id = (
        SELECT volume_id FROM read_leases
        WHERE volume_id = (SELECT id FROM buckets WHERE name = :name) AND reader = :reader AND token = :token
        FOR UPDATE SKIP LOCKED)
      RETURNING token, read_lease_millis()
      """;

  private final JdbcClient jdbc;

  ReadLeases(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  public ReadLeaseResponse hold(ReadLeaseRequest request) {
    return jdbc.sql(request.hasToken() ? RENEW : GRANT)
        .param("name", VolumeNames.searchable(request.getVolume()))
        .param("reader", request.getReader())
        .param("token", request.hasToken() ? request.getToken() : Randomness.number())
        .query((row, index) ->
            ReadLeaseResponse.newBuilder()
                .setToken(row.getLong(1))
                .setValidMillis(row.getLong(2))
                .build())
        .optional()
        .orElse(ReadLeaseResponse.getDefaultInstance());
  }
}
