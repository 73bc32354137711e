package io.sealgate.metadata.snapshots;

import io.sealgate.contract.Volume;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.audit.AuditLog;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.volumes.BlockRow;
import io.sealgate.metadata.volumes.RewriteJobs;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Creates, lists, restores and deletes snapshots. None of these touches {@code held_blobs}, so each
 * takes the same time whatever the volume holds: {@link Restores} and {@link DroppedBlobs} follow.
 */
@Component
final class Snapshots {
  record Snapshot(
      String name, String volume, long sizeBytes, long logicalBytes, Instant createdAt) {}

  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._:+-]{0,127}");
  private static final String NAME_RULE =
      "A snapshot name has 1 to 128 letters, digits and characters of ._:+-, and starts with a letter or digit.";

  private static final String COPIED =
      """
      root, size_bytes, mapped_bytes, integrity_bytes, counter_intervals, assessed_bytes,
      random_bytes, stored_bytes, attestation
      """;

  // While held_blobs is behind a restore, its rows are right only for the sequence restored from.
  private static final String CREATE =
      """
      INSERT INTO snapshots (volume_id, name, held_at, %1$s)
      SELECT volume_id, :name, coalesce(restoring_from, sequence), %1$s
      FROM block_volumes WHERE volume_id = :volume
      ON CONFLICT DO NOTHING RETURNING *
      """
          .formatted(COPIED);

  private static final String RESTORE =
      """
      UPDATE block_volumes SET
        (restoring_from, %1$s) =
          (SELECT held_at, %1$s FROM snapshots WHERE volume_id = :volume AND name = :name),
        restored_through = '', restored_bytes = 0, sequence = sequence + 1, cache_lost = false,
        lease_token = NULL, lease_gateway = NULL, lease_renewed_at = NULL, lease_in_use = false
      WHERE volume_id = :volume
      """
          .formatted(COPIED);

  private static final String DELETE =
      """
      WITH gone AS (
        DELETE FROM snapshots WHERE volume_id = :volume AND name = :name RETURNING volume_id, held_at)
      INSERT INTO lifted_pins (volume_id, sequence) SELECT * FROM gone
      """;

  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final Restores restores;
  private final RewriteJobs rewrites;
  private final AuditLog audit;

  Snapshots(
      JdbcClient jdbc,
      Transactions transactions,
      Restores restores,
      RewriteJobs rewrites,
      AuditLog audit) {
    this.audit = audit;
    this.jdbc = jdbc;
    this.transactions = transactions;
    this.restores = restores;
    this.rewrites = rewrites;
  }

  Snapshot create(Volume volume, String name, Caller caller) {
    RequestException.check(NAME.matcher(name).matches(), NAME_RULE);
    return transactions.run(() -> {
      BlockRow.lock(jdbc, volume.getId());
      Snapshot snapshot =
          statement(CREATE, volume, name)
              .query((row, index) -> read(row, volume))
              .optional()
              .orElseThrow(() ->
                  new RequestException(
                      Reason.CONFLICT,
                      "The volume %s already has a snapshot %s."
                          .formatted(volume.getName(), name)));
      record(caller, "snapshot.create", volume, name);
      return snapshot;
    });
  }

  List<Snapshot> oldestFirst(Volume volume) {
    return jdbc.sql("SELECT * FROM snapshots WHERE volume_id = ? ORDER BY created_at, name")
        .param(volume.getId())
        .query((row, index) -> read(row, volume))
        .list();
  }

  Snapshot require(Volume volume, String name) {
    if (!NAME.matcher(name).matches()) {
      throw missing(volume, "of that name");
    }
    return statement(
            "SELECT * FROM snapshots WHERE volume_id = :volume AND name = :name", volume, name)
        .query((row, index) -> read(row, volume))
        .optional()
        .orElseThrow(() -> missing(volume, name));
  }

  Snapshot restore(Volume volume, String name, Caller caller) {
    return transactions.run(() -> {
      BlockRow row = BlockRow.lock(jdbc, volume.getId());
      Snapshot snapshot = require(volume, name);
      row.refuseIfLoggedIn(volume.getName());
      if (row.restoring()) {
        restores.end(volume.getId());
      }
      statement(RESTORE, volume, name).update();
      rewrites.startAgain(volume.getId());
      record(caller, "snapshot.restore", volume, name);
      return snapshot;
    });
  }

  void delete(Volume volume, String name, Caller caller) {
    transactions.perform(() -> {
      BlockRow.lock(jdbc, volume.getId());
      require(volume, name);
      statement(DELETE, volume, name).update();
      record(caller, "snapshot.delete", volume, name);
    });
  }

  private void record(Caller caller, String action, Volume volume, String name) {
    audit.record(Act.by(caller.name(), action).onVolume(volume.getName()).with("snapshot", name));
  }

  private JdbcClient.StatementSpec statement(String sql, Volume volume, String name) {
    return jdbc.sql(sql).param("volume", volume.getId()).param("name", name);
  }

  private static RequestException missing(Volume volume, String name) {
    return new RequestException(
        Reason.NOT_FOUND, "The volume %s has no snapshot %s.".formatted(volume.getName(), name));
  }

  private static Snapshot read(ResultSet row, Volume volume) throws SQLException {
    return new Snapshot(
        row.getString("name"),
        volume.getName(),
        row.getLong("size_bytes"),
        row.getLong("mapped_bytes"),
        Columns.instant(row, "created_at"));
  }
}
