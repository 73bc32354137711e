package io.sealgate.metadata.blocks;

import io.sealgate.contract.HeldBlob;
import io.sealgate.contract.MoveRootRequest;
import io.sealgate.contract.MoveRootResponse.Outcome;
import io.sealgate.metadata.commits.Writers;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.garbage.BlobId;
import io.sealgate.metadata.garbage.ReferenceChanges;
import io.sealgate.metadata.timeline.Rollbacks;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.ResultSetExtractor;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Moves a block volume's root. Every acknowledged write waits for this, so a move that adds and
 * drops no blob is one statement, which commits by itself and writes to no index.
 */
@Component
public final class RootMoves {
  // The rows of held blobs change only with the sequence. So if the volume's row matches, those
  // that this statement found are still in place, even if it had to wait for the lock.
  private static final String MOVE =
      """
      WITH grown AS (
        SELECT held.ctid AS place, new.length_bytes, new.length_bytes - held.length_bytes AS growth
        FROM unnest(?::bytea[], ?::bigint[]) AS new (blob, length_bytes), LATERAL (
          SELECT ctid, length_bytes FROM held_blobs
          WHERE volume_id = ? AND blob = new.blob AND dropped_at IS NULL LIMIT 1) held),
      moved AS (
        UPDATE block_volumes SET sequence = sequence + 1, root = ?, attestation = ?, mapped_bytes = ?,
          integrity_bytes = ?, counter_intervals = ?,
          assessed_bytes = assessed_bytes + ?, random_bytes = random_bytes + ?,
          stored_bytes = stored_bytes + total.growth
        FROM (SELECT count(*) AS blobs, coalesce(sum(growth), 0)::bigint AS growth FROM grown) total
        WHERE volume_id = ? AND lease_token = ? AND sequence + 1 = ? AND total.blobs = ?
        RETURNING 1),
      lengthened AS (
        UPDATE held_blobs SET length_bytes = grown.length_bytes FROM grown
        WHERE ctid = place AND EXISTS (SELECT FROM moved))
      SELECT FROM moved
      """;

  // The lock is written to the log, so a repeat too is answered only once the standby has the root.
  private static final String JUDGE =
      """
      SELECT sequence + 1 = :sequence AS next,
             sequence = :sequence AND sequence >= lease_first_sequence AND root = :root AS repeated
      FROM block_volumes WHERE volume_id = :volume AND lease_token = :token FOR NO KEY UPDATE
      """;

  private enum Standing {
    NEXT,
    REPEATED,
    FENCED
  }

  private final JdbcClient jdbc;
  private final JdbcTemplate template;
  private final Transactions transactions;
  private final Writers writers;
  private final HeldBlobs heldBlobs;
  private final RootSignatures signatures;
  private final Rollbacks rollbacks;

  RootMoves(
      JdbcClient jdbc,
      JdbcTemplate template,
      Transactions transactions,
      Writers writers,
      HeldBlobs heldBlobs,
      RootSignatures signatures,
      Rollbacks rollbacks) {
    this.rollbacks = rollbacks;
    this.signatures = signatures;
    this.jdbc = jdbc;
    this.template = template;
    this.transactions = transactions;
    this.writers = writers;
    this.heldBlobs = heldBlobs;
  }

  public Outcome apply(MoveRootRequest move) {
    RootShape.check(move);
    signatures.check(move);
    if (move.getAddedCount() == 0 && move.getDroppedCount() == 0 && tryMove(move)) {
      return Outcome.APPLIED;
    }
    Outcome outcome = transactions.run(() -> applyUnderLocks(move));
    if (outcome == Outcome.FENCED) {
      rollbacks.notice(timeline -> evidenceIn(move));
    }
    return outcome;
  }

  /** A holder counts on only from a root that was acknowledged. */
  private Optional<Rollbacks.Evidence> evidenceIn(MoveRootRequest move) {
    return jdbc.sql(
            "SELECT FROM block_volumes WHERE volume_id = ? AND lease_token = ? AND sequence + 1 < ?")
        .params(move.getLease().getVolumeId(), move.getLease().getToken(), move.getSequence())
        .query((row, index) ->
            new Rollbacks.Evidence("it lacks a block volume's write that it had acknowledged"))
        .optional();
  }

  /** A repeat is recognised first, since its writer may have settled the blobs by now. */
  private Outcome applyUnderLocks(MoveRootRequest move) {
    List<BlobId> added = move.getAddedList().stream().map(blob -> BlobId.of(blob.getId())).toList();
    boolean committable = writers.lockForCommit(added);
    Standing standing = lockAndJudge(move);
    if (standing != Standing.NEXT) {
      return standing == Standing.REPEATED ? Outcome.APPLIED : Outcome.FENCED;
    }
    if (!committable) {
      return Outcome.BLOB_REFUSED;
    }
    heldBlobs.add(move);
    RequestException.check(tryMove(move), "A blob that has grown is not held by the volume.");
    heldBlobs.drop(move);
    ReferenceChanges references = new ReferenceChanges();
    references.retain(added);
    references.send(jdbc);
    return Outcome.APPLIED;
  }

  private Standing lockAndJudge(MoveRootRequest move) {
    return jdbc.sql(JUDGE)
        .param("volume", move.getLease().getVolumeId())
        .param("token", move.getLease().getToken())
        .param("sequence", move.getSequence())
        .param("root", move.getRoot().toByteArray())
        .query((row, index) -> {
          if (row.getBoolean("next")) {
            return Standing.NEXT;
          }
          return row.getBoolean("repeated") ? Standing.REPEATED : Standing.FENCED;
        })
        .optional()
        .orElse(Standing.FENCED);
  }

  private boolean tryMove(MoveRootRequest move) {
    ResultSetExtractor<Boolean> moved = ResultSet::next;
    return template.query(MOVE, statement -> bind(statement, move), moved);
  }

  private static void bind(PreparedStatement statement, MoveRootRequest move) throws SQLException {
    int at = 0;
    statement.setObject(
        ++at, Columns.byteas(move.getGrownList(), blob -> blob.getId().toByteArray()));
    statement.setObject(++at, Columns.bigints(move.getGrownList(), HeldBlob::getLengthBytes));
    statement.setLong(++at, move.getLease().getVolumeId());
    statement.setBytes(++at, move.getRoot().toByteArray());
    statement.setBytes(++at, move.getAttestation().toByteArray());
    statement.setLong(++at, move.getMappedBytes());
    statement.setLong(++at, move.getIntegrityBytes());
    statement.setLong(++at, move.getCounterIntervals());
    statement.setLong(++at, move.getAssessedBytes());
    statement.setLong(++at, move.getRandomBytes());
    statement.setLong(++at, move.getLease().getVolumeId());
    statement.setLong(++at, move.getLease().getToken());
    statement.setLong(++at, move.getSequence());
    statement.setLong(++at, move.getGrownCount());
  }
}
