package io.sealgate.metadata.blocks;

import com.google.protobuf.ByteString;
import io.sealgate.contract.HeldBlob;
import io.sealgate.contract.LeaseState;
import io.sealgate.contract.ListHeldBlobsRequest;
import io.sealgate.contract.ListHeldBlobsResponse;
import io.sealgate.contract.MoveRootRequest;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.errors.RequestException;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The blobs that a block volume's present root reaches, and the sum of their lengths. */
@Component
public final class HeldBlobs {
  private static final int MAX_LISTED = 65_536;

  private static final String ADD =
      """
      WITH added AS (
        INSERT INTO held_blobs (volume_id, added_at, key_version, blob, length_bytes)
        SELECT ?, ?, ?, * FROM unnest(?::bytea[], ?::bigint[])
        ON CONFLICT DO NOTHING RETURNING length_bytes)
      UPDATE block_volumes
      SET stored_bytes = stored_bytes + (SELECT coalesce(sum(length_bytes), 0) FROM added)
      WHERE volume_id = ? RETURNING (SELECT count(*) FROM added)
      """;

  // A join could be planned as a scan of all the volume's rows.
  private static final String DROP =
      """
      WITH dropped AS (
        UPDATE held_blobs SET dropped_at = ? WHERE ctid = ANY (ARRAY (
          SELECT (SELECT ctid FROM held_blobs
                  WHERE volume_id = ? AND blob = gone.blob AND dropped_at IS NULL)
          FROM unnest(?::bytea[]) AS gone (blob)))
        RETURNING length_bytes)
      UPDATE block_volumes
      SET stored_bytes = stored_bytes - (SELECT coalesce(sum(length_bytes), 0) FROM dropped)
      WHERE volume_id = ?
      """;

  private static final String LIST =
      """
      SELECT blob, length_bytes FROM held_blobs
      WHERE volume_id = ? AND blob > ? AND dropped_at IS NULL AND added_at <= ?
        AND key_version IS DISTINCT FROM nullif(?::bytea, '')
      ORDER BY blob LIMIT ?
      """;

  private final JdbcClient jdbc;
  private final Leases leases;

  HeldBlobs(JdbcClient jdbc, Leases leases) {
    this.jdbc = jdbc;
    this.leases = leases;
  }

  /** The lease is checked last, so that the list cannot be a successor's or a restore's. */
  public ListHeldBlobsResponse list(ListHeldBlobsRequest request) {
    RequestException.check(
        request.getLimit() >= 1 && request.getLimit() <= MAX_LISTED,
        "The limit must be from 1 to " + MAX_LISTED + ".");
    List<HeldBlob> blobs =
        jdbc.sql(LIST)
            .params(
                request.getLease().getVolumeId(),
                request.getAfter().toByteArray(),
                request.getAddedBySequence(),
                request.getExceptKeyVersion().toByteArray(),
                request.getLimit())
            .query((row, index) ->
                HeldBlob.newBuilder()
                    .setId(Columns.bytes(row, "blob"))
                    .setLengthBytes(row.getLong("length_bytes"))
                    .build())
            .list();
    LeaseState state = leases.state(request.getLease());
    return ListHeldBlobsResponse.newBuilder()
        .setLease(state)
        .addAllBlobs(state.getHeld() ? blobs : List.of())
        .build();
  }

  /** The caller holds the volume's lock, and takes a reference for each blob. */
  void add(MoveRootRequest move) {
    List<HeldBlob> blobs = move.getAddedList();
    if (!blobs.isEmpty()) {
      long volumeId = move.getLease().getVolumeId();
      long added =
          jdbc.sql(ADD)
              .params(
                  volumeId,
                  move.getSequence(),
                  move.getKeyVersion().toByteArray(),
                  Columns.byteas(blobs, blob -> blob.getId().toByteArray()),
                  Columns.bigints(blobs, HeldBlob::getLengthBytes),
                  volumeId)
              .query(Long.class)
              .single();
      RequestException.check(added == blobs.size(), "An added blob is already held by the volume.");
    }
  }

  /** The caller holds the volume's lock. The rows keep their references, for the collector. */
  void drop(MoveRootRequest move) {
    if (move.getDroppedCount() > 0) {
      long volumeId = move.getLease().getVolumeId();
      jdbc.sql(DROP)
          .params(
              move.getSequence(),
              volumeId,
              Columns.byteas(move.getDroppedList(), ByteString::toByteArray),
              volumeId)
          .update();
    }
  }
}
