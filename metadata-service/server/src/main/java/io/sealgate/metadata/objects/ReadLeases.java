package io.sealgate.metadata.objects;

import io.sealgate.contract.ReadLeaseRequest;
import io.sealgate.contract.ReadLeaseResponse;
import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.keys.Randomness;
import io.sealgate.metadata.volumes.VolumeNames;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Grants and renews read leases. The schema's {@code end_read_leases} ends them. */
@Component
public final class ReadLeases {
  private static final String GRANT =
      """
      WITH forgotten AS (
        DELETE FROM read_leases
        WHERE volume_id = :volume AND reader <> :reader AND renewed_at < now() - interval '1 hour')
      INSERT INTO read_leases (volume_id, reader, token) VALUES (:volume, :reader, :token)
      ON CONFLICT (volume_id, reader) DO UPDATE SET token = excluded.token, renewed_at = excluded.renewed_at
      RETURNING token, read_lease_millis()
      """;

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
  private final Transactions transactions;

  ReadLeases(JdbcClient jdbc, Transactions transactions) {
    this.jdbc = jdbc;
    this.transactions = transactions;
  }

  public ReadLeaseResponse hold(ReadLeaseRequest request) {
    String name = VolumeNames.searchable(request.getVolume());
    Optional<ReadLeaseResponse> held =
        request.hasToken()
            ? answer(jdbc.sql(RENEW).param("name", name), request.getReader(), request.getToken())
            : transactions.run(() -> grant(name, request.getReader()));
    return held.orElse(ReadLeaseResponse.getDefaultInstance());
  }

  /**
   * With the row and the volume held, no change is under way, and each later one sees the lease.
   * Neither lock is waited for, so their order does not matter.
   */
  private Optional<ReadLeaseResponse> grant(String name, long reader) {
    return jdbc.sql("SELECT id FROM buckets WHERE name = ? FOR SHARE SKIP LOCKED")
        .param(name)
        .query(Long.class)
        .optional()
        .filter(id -> Locks.tryHoldVolume(jdbc, id))
        .flatMap(id -> answer(jdbc.sql(GRANT).param("volume", id), reader, Randomness.number()));
  }

  private static Optional<ReadLeaseResponse> answer(
      JdbcClient.StatementSpec statement, long reader, long token) {
    return statement
        .param("reader", reader)
        .param("token", token)
        .query((row, index) ->
            ReadLeaseResponse.newBuilder()
                .setToken(row.getLong(1))
                .setValidMillis(row.getLong(2))
                .build())
        .optional();
  }
}
