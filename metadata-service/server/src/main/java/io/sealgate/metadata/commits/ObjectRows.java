package io.sealgate.metadata.commits;

import io.sealgate.contract.Attributes;
import io.sealgate.contract.Commit;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Pipeline;
import io.sealgate.metadata.garbage.BlobId;
import io.sealgate.metadata.garbage.ReferenceChanges;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The objects that a batch names: locked and read together, changed in memory, written together.
 */
final class ObjectRows {
  record StoredObject(StoredContent content, String etag) {}

  private record Put(ObjectAddress address, StoredObject object, Attributes attributes) {}

  // LIMIT keeps each subquery a probe of its index, whatever the statistics say.
  private static final String READ =
      """
      SELECT o.*, (SELECT true FROM buckets WHERE id = wanted.volume_id) AS volume_exists,
             floor(date_part('epoch', statement_timestamp()))::bigint AS now
      FROM unnest(?::bigint[], ?::bytea[]) WITH ORDINALITY AS wanted (volume_id, key, position)
      LEFT JOIN LATERAL (
        SELECT etag, %s FROM objects
        WHERE volume_id = wanted.volume_id AND key = wanted.key LIMIT 1) o ON true
      ORDER BY wanted.position
      """
          .formatted(StoredContent.COLUMNS);

  private static final String UPSERT =
      """
      INSERT INTO objects (modified_epoch_seconds, volume_id, key, etag, attributes, %s)
      SELECT ?, * FROM unnest(?::bigint[], ?::bytea[], ?::text[], ?::bytea[],
        ?::bytea[], ?::bigint[], ?::bytea[], ?::bigint[], ?::bigint[], ?::bigint[])
      ON CONFLICT (volume_id, key) DO UPDATE SET
        modified_epoch_seconds = excluded.modified_epoch_seconds, etag = excluded.etag,
        attributes = excluded.attributes, root = excluded.root, size_bytes = excluded.size_bytes,
        blobs = excluded.blobs, integrity_bytes = excluded.integrity_bytes,
        assessed_bytes = excluded.assessed_bytes, random_bytes = excluded.random_bytes
      """
          .formatted(StoredContent.COLUMNS);

  // A join could be planned as a scan of the table. The locks keep each row where it was found.
  private static final String DELETE =
      """
      DELETE FROM objects WHERE ctid = ANY (ARRAY (
        SELECT (SELECT ctid FROM objects WHERE volume_id = gone.volume_id AND key = gone.key)
        FROM unnest(?::bigint[], ?::bytea[]) AS gone (volume_id, key)))
      """;

  private final ReferenceChanges references;
  private final Set<Long> volumes = new HashSet<>();
  private final Map<ObjectAddress, StoredObject> current = new HashMap<>();
  private final Map<ObjectAddress, Put> puts = new LinkedHashMap<>();
  private final Set<ObjectAddress> deletions = new LinkedHashSet<>();
  private long nowEpochSeconds;

  private ObjectRows(ReferenceChanges references) {
    this.references = references;
  }

  static ObjectRows lockAndRead(
      JdbcClient jdbc, List<Commit> commits, ReferenceChanges references) {
    Set<ObjectAddress> addresses = new LinkedHashSet<>();
    for (Commit commit : commits) {
      addresses.add(ObjectAddress.of(commit));
      if (commit.hasCopyObject()) {
        addresses.add(ObjectAddress.sourceOf(commit));
      }
    }
    ObjectRows rows = new ObjectRows(references);
    if (!addresses.isEmpty()) {
      Locks locks = new Locks();
      addresses.forEach(address -> locks.add(address.volumeId(), address.key()));
      locks.hold(jdbc);
      rows.read(jdbc, List.copyOf(addresses));
    }
    return rows;
  }

  private void read(JdbcClient jdbc, List<ObjectAddress> addresses) {
    jdbc.sql(READ)
        .param(Columns.bigints(addresses, ObjectAddress::volumeId))
        .param(Columns.byteas(addresses, ObjectAddress::keyBytes))
        .query(row -> {
          ObjectAddress address = addresses.get(row.getRow() - 1);
          nowEpochSeconds = row.getLong("now");
          if (row.getBoolean("volume_exists")) {
            volumes.add(address.volumeId());
          }
          String etag = row.getString("etag");
          if (etag != null) {
            current.put(address, new StoredObject(StoredContent.read(row), etag));
          }
        });
  }

  /** The database's time once the locks were held, so a later change never has an earlier one. */
  long nowEpochSeconds() {
    return nowEpochSeconds;
  }

  boolean hasVolume(long volumeId) {
    return volumes.contains(volumeId);
  }

  Optional<StoredObject> find(ObjectAddress address) {
    return Optional.ofNullable(current.get(address));
  }

  void put(ObjectAddress address, StoredContent content, String etag, Attributes attributes) {
    delete(address);
    StoredObject object = new StoredObject(content, etag);
    current.put(address, object);
    references.retain(content.blobs());
    deletions.remove(address);
    puts.put(address, new Put(address, object, attributes));
  }

  void delete(ObjectAddress address) {
    StoredObject old = current.remove(address);
    if (old != null) {
      references.release(old.content().blobs());
      puts.remove(address);
      deletions.add(address);
    }
  }

  void writeTo(Pipeline writes) {
    if (!deletions.isEmpty()) {
      writes.add(
          DELETE,
          Columns.bigints(deletions, ObjectAddress::volumeId),
          Columns.byteas(deletions, ObjectAddress::keyBytes));
    }
    if (!puts.isEmpty()) {
      Collection<Put> rows = puts.values();
      List<StoredContent> contents = rows.stream().map(put -> put.object().content()).toList();
      writes.add(
          UPSERT,
          nowEpochSeconds,
          Columns.bigints(rows, put -> put.address().volumeId()),
          Columns.byteas(rows, put -> put.address().keyBytes()),
          Columns.texts(rows, put -> put.object().etag()),
          Columns.byteas(rows, put -> put.attributes().toByteArray()),
          Columns.byteas(contents, content -> content.root().toByteArray()),
          Columns.bigints(contents, StoredContent::sizeBytes),
          Columns.byteas(contents, content -> BlobId.pack(content.blobs())),
          Columns.bigints(contents, StoredContent::integrityBytes),
          Columns.bigints(contents, StoredContent::assessedBytes),
          Columns.bigints(contents, StoredContent::randomBytes));
    }
  }
}
