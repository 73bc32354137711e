package io.sealgate.metadata.rekeying;

import io.sealgate.contract.Volume;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.commits.EpochList;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.users.PeopleChanges;
import io.sealgate.metadata.volumekeys.KeyObjects;
import io.sealgate.metadata.volumekeys.VolumeKeys;
import io.sealgate.metadata.volumes.Volumes;
import io.swagger.v3.oas.annotations.media.Schema;
import java.sql.ResultSet;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Counts what each version of a volume's key protects, and destroys one that protects nothing. */
@Component
final class KeyVersions {
  record KeyVersion(
      String id,
      String fingerprint,
      Instant createdAt,
      @Schema(description = "Whether it seals new data.") boolean current,
      @Schema(description = "Whether anything needs it, be that only an index page.") boolean inUse,
      @Schema(
              description =
                  "Plaintext in objects and open uploads; on a block volume, the stored bytes that it or a snapshot holds.")
          long protectedBytes) {}

  // One statement, so that content which moves from parts to an object is seen in one or the other.
  private static final String LIST =
      """
      WITH uses AS (
        SELECT substring(epochs FROM at FOR 16) AS version,
               ('x' || encode(substring(epochs FROM at + 32 FOR 8), 'hex'))::bit(64)::bigint AS bytes
        FROM (SELECT epochs FROM objects WHERE volume_id = :volume
              UNION ALL SELECT epochs FROM parts WHERE volume_id = :volume) contents,
          generate_series(1, octet_length(epochs), %d) at
        UNION ALL
        SELECT key_version, max(length_bytes) FROM held_blobs h
        WHERE volume_id = :volume AND (dropped_at IS NULL OR EXISTS (
          SELECT FROM pins WHERE volume_id = :volume AND sequence >= h.added_at AND sequence < h.dropped_at))
        GROUP BY blob, key_version),
      totals AS MATERIALIZED (SELECT version, least(sum(bytes), 9e18)::bigint AS bytes FROM uses GROUP BY 1)
      SELECT k.*, k.id = v.key_version AS current, t.bytes
      FROM volume_keys k JOIN volumes v ON v.id = k.volume_id LEFT JOIN totals t ON t.version = k.id
      WHERE k.volume_id = :volume ORDER BY serial
      """
          .formatted(EpochList.ENTRY_BYTES);

  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final KeyRotations rotations;
  private final KeyObjects keyObjects;
  private final PeopleChanges changes;

  KeyVersions(
      JdbcClient jdbc,
      Transactions transactions,
      KeyRotations rotations,
      KeyObjects keyObjects,
      PeopleChanges changes) {
    this.jdbc = jdbc;
    this.transactions = transactions;
    this.rotations = rotations;
    this.keyObjects = keyObjects;
    this.changes = changes;
  }

  /** Oldest first. It reads a row for each object. */
  List<KeyVersion> list(Volume volume) {
    return transactions.scan(() ->
        jdbc.sql(LIST)
            .param("volume", volume.getId())
            .query((row, index) ->
                new KeyVersion(
                    VolumeKeys.versionName(Columns.bytes(row, "id")),
                    HexFormat.of().formatHex(row.getBytes("fingerprint")),
                    Columns.instant(row, "created_at"),
                    row.getBoolean("current"),
                    row.getBoolean("current") || row.getObject("bytes") != null,
                    row.getLong("bytes")))
            .list());
  }

  /**
   * First sees to it that nothing new can come under the version. From then on a use can come only
   * from another, as a copy or a restore does, so a count that finds none stays right.
   */
  void destroy(Volumes.Found found, String name, Caller caller) {
    Volume volume = found.volume();
    byte[] version = VolumeKeys.parseVersion(name).toByteArray();
    refuseIfInUse(volume, name);
    rotations.awaitGateways(found);
    transactions.perform(() -> {
      Locks.holdVolume(jdbc, volume.getId());
      jdbc.sql("UPDATE volume_keys SET closed = true WHERE id = ?").param(version).update();
    });
    refuseIfRewriting(volume);
    refuseIfInUse(volume, name);
    changes.apply(() -> {
      refuseIfRewriting(volume);
      jdbc.sql("DELETE FROM volume_keys WHERE id = ?").param(version).update();
      keyObjects.refresh(volume);
      return Act.by(caller.name(), "key.destroy")
          .onVolume(volume.getName())
          .with("keyVersion", name);
    });
  }

  private void refuseIfInUse(Volume volume, String name) {
    KeyVersion version =
        list(volume).stream()
            .filter(each -> each.id().equals(name))
            .findAny()
            .orElseThrow(() ->
                new RequestException(
                    Reason.NOT_FOUND, "The volume has no key version " + name + "."));
    if (version.current()) {
      throw new RequestException(
          Reason.CONFLICT, "That key version is in use: it seals new data. Rotate the key first.");
    }
    if (version.inUse()) {
      throw new RequestException(
          Reason.CONFLICT,
          "That key version is in use: it protects %s bytes. Run key rotate --mode now, and end any open uploads."
              .formatted(version.protectedBytes()));
    }
  }

  /** The copy of a snapshot may be under the version, and is not counted. */
  private void refuseIfRewriting(Volume volume) {
    if (jdbc.sql("SELECT FROM rewrites WHERE volume_id = ? AND finished_at IS NULL")
        .param(volume.getId())
        .query(ResultSet::next)) {
      throw new RequestException(
          Reason.CONFLICT,
          "A rewrite is under way, and may be using that key version; wait for it.");
    }
  }
}
