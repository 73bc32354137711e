package io.sealgate.metadata.commits;

import io.sealgate.buckets.LockRules;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Pipeline;
import io.sealgate.metadata.garbage.BlobId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes what a transaction has done to versions, in at most three statements. */
final class VersionWrites {
  private record Row(ObjectAddress address, StoredVersion stored) {}

  private record Gone(ObjectAddress address, long version) {}

  // An amended row is there and locked, so nothing is inserted. Unlike a join, this cannot become a
  // scan.
  private static final String AMEND =
      """
      INSERT INTO objects (volume_id, key, version, has_version_id, delete_marker, modified_epoch_seconds,
        etag, attributes, part_list, settings, locked_epoch_millis, replaced_epoch_seconds, lineage,
        attestation, %s)
      SELECT * FROM unnest(?::bigint[], ?::bytea[], ?::bigint[], ?::boolean[], ?::boolean[], ?::bigint[],
        ?::text[], ?::bytea[], ?::bytea[], ?::bytea[], ?::bigint[], array_replace(?::bigint[], -1::bigint, NULL), ?::bytea[],
        ?::bytea[], ?::bytea[], ?::bigint[], ?::bytea[], ?::bigint[], ?::bigint[], ?::bigint[],
        ?::bigint[], ?::bytea[])
      ON CONFLICT (volume_id, key, version) DO UPDATE SET
        settings = excluded.settings, locked_epoch_millis = excluded.locked_epoch_millis,
        replaced_epoch_seconds = excluded.replaced_epoch_seconds, lineage = excluded.lineage,
        attestation = excluded.attestation, root = excluded.root, size_bytes = excluded.size_bytes,
        blobs = excluded.blobs, integrity_bytes = excluded.integrity_bytes,
        assessed_bytes = excluded.assessed_bytes, random_bytes = excluded.random_bytes,
        sealing = excluded.sealing, epochs = excluded.epochs
      """
          .formatted(StoredContent.COLUMNS);

  private static final String PUT =
      AMEND
          + """
          , has_version_id = excluded.has_version_id, delete_marker = excluded.delete_marker,
          modified_epoch_seconds = excluded.modified_epoch_seconds, etag = excluded.etag,
          attributes = excluded.attributes, part_list = excluded.part_list
          """;

  // A join could be planned as a scan of the table. The locks keep each row where it was found.
  private static final String DELETE =
      """
      DELETE FROM objects WHERE ctid = ANY (ARRAY (
        SELECT (SELECT ctid FROM objects
                WHERE volume_id = gone.volume_id AND key = gone.key AND version = gone.version)
        FROM unnest(?::bigint[], ?::bytea[], ?::bigint[]) AS gone (volume_id, key, version)))
      """;

  private VersionWrites() {}

  static void write(Map<ObjectAddress, History> histories, Pipeline writes) {
    List<Gone> gone = new ArrayList<>();
    List<Row> fresh = new ArrayList<>();
    List<Row> amended = new ArrayList<>();
    histories.forEach((address, history) -> {
      history.deletions().forEach(version -> gone.add(new Gone(address, version)));
      history
          .writes()
          .forEach(stored -> (stored.fresh ? fresh : amended).add(new Row(address, stored)));
    });
    if (!gone.isEmpty()) {
      writes.add(
          DELETE,
          Columns.bigints(gone, each -> each.address().volumeId()),
          Columns.byteas(gone, each -> each.address().keyBytes()),
          Columns.bigints(gone, Gone::version));
    }
    upsert(AMEND, amended, writes);
    upsert(PUT, fresh, writes);
  }

  private static void upsert(String statement, List<Row> rows, Pipeline writes) {
    if (rows.isEmpty()) {
      return;
    }
    List<StoredVersion> versions = rows.stream().map(Row::stored).toList();
    List<StoredContent> contents = versions.stream().map(StoredVersion::content).toList();
    writes.add(
        statement,
        Columns.bigints(rows, row -> row.address().volumeId()),
        Columns.byteas(rows, row -> row.address().keyBytes()),
        Columns.bigints(versions, each -> each.version),
        Columns.booleans(versions, each -> each.hasId),
        Columns.booleans(versions, each -> each.marker),
        Columns.bigints(versions, each -> each.modifiedEpochSeconds),
        Columns.texts(versions, each -> each.description.etag()),
        Columns.byteas(versions, each -> each.description.attributes().toByteArray()),
        Columns.byteas(versions, each -> each.description.parts().toByteArray()),
        Columns.byteas(versions, each -> each.settings().toByteArray()),
        Columns.bigints(versions, each -> LockRules.lockedUntilEpochMillis(each.settings())),
        Columns.bigints(versions, StoredVersion::replacedEpochSeconds),
        Columns.byteas(versions, each -> each.body().lineage().toByteArray()),
        Columns.byteas(versions, each -> each.body().attestation().toByteArray()),
        Columns.byteas(contents, content -> content.root().toByteArray()),
        Columns.bigints(contents, StoredContent::sizeBytes),
        Columns.byteas(contents, content -> BlobId.pack(content.blobs())),
        Columns.bigints(contents, StoredContent::integrityBytes),
        Columns.bigints(contents, StoredContent::assessedBytes),
        Columns.bigints(contents, StoredContent::randomBytes),
        Columns.bigints(contents, StoredContent::sealing),
        Columns.byteas(contents, content -> content.epochs().toByteArray()));
  }
}
