package io.sealgate.metadata.commits;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Attributes;
import io.sealgate.contract.Commit;
import io.sealgate.contract.WriterAuthentication;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Pipeline;
import io.sealgate.metadata.garbage.BlobId;
import io.sealgate.metadata.garbage.FormerBlobs;
import io.sealgate.metadata.garbage.ReferenceChanges;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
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
  record StoredObject(
      StoredContent content, ByteString lineage, String etag, ByteString attestation) {}

  /** What a commit must meet. It holds for the transaction, since changes wait for the locks. */
  record VolumeRules(long sealing, ByteString keyVersion, WriterAuthentication authentication) {}

  private record Put(ObjectAddress address, StoredObject object, Attributes attributes) {}

  // LIMIT keeps each subquery a probe of its index, whatever the statistics say.
  private static final String READ =
      """
      SELECT o.*, v.*,
             floor(date_part('epoch', statement_timestamp()))::bigint AS now
      FROM unnest(?::bigint[], ?::bytea[]) WITH ORDINALITY AS wanted (volume_id, key, position)
      LEFT JOIN LATERAL (
        SELECT etag, lineage, %s FROM objects
        WHERE volume_id = wanted.volume_id AND key = wanted.key LIMIT 1) o ON true
      LEFT JOIN LATERAL (
        SELECT sealing AS volume_sealing, key_version, writer_authentication FROM buckets
        WHERE id = wanted.volume_id LIMIT 1) v ON true
      ORDER BY wanted.position
      """
          .formatted(StoredContent.COLUMNS);

  private static final String CONTENT_COLUMNS = "lineage, attestation, " + StoredContent.COLUMNS;
  private static final String CONTENT_ARRAYS =
      """
      ?::bytea[], ?::bytea[], ?::bytea[], ?::bigint[], ?::bytea[], ?::bigint[], ?::bigint[],
      ?::bigint[], ?::bigint[], ?::bytea[]
      """;
  private static final String REPLACE_CONTENT =
      """
      ON CONFLICT (volume_id, key) DO UPDATE SET
        lineage = excluded.lineage, root = excluded.root, size_bytes = excluded.size_bytes,
        blobs = excluded.blobs, integrity_bytes = excluded.integrity_bytes,
        assessed_bytes = excluded.assessed_bytes, random_bytes = excluded.random_bytes,
        sealing = excluded.sealing, epochs = excluded.epochs, attestation = excluded.attestation
      """;

  private static final String UPSERT =
      """
      INSERT INTO objects (modified_epoch_seconds, volume_id, key, etag, attributes, %s)
      SELECT ?, * FROM unnest(?::bigint[], ?::bytea[], ?::text[], ?::bytea[], %s)
      %s, modified_epoch_seconds = excluded.modified_epoch_seconds, etag = excluded.etag,
        attributes = excluded.attributes
      """
          .formatted(CONTENT_COLUMNS, CONTENT_ARRAYS, REPLACE_CONTENT);

  // Each row is there and locked, so this inserts nothing. Unlike a join, it cannot become a scan.
  private static final String RESEAL =
      """
      INSERT INTO objects (modified_epoch_seconds, etag, attributes, volume_id, key, %s)
      SELECT 0, '', '', * FROM unnest(?::bigint[], ?::bytea[], %s)
      %s
      """
          .formatted(CONTENT_COLUMNS, CONTENT_ARRAYS, REPLACE_CONTENT);

  // A join could be planned as a scan of the table. The locks keep each row where it was found.
  private static final String DELETE =
      """
      DELETE FROM objects WHERE ctid = ANY (ARRAY (
        SELECT (SELECT ctid FROM objects WHERE volume_id = gone.volume_id AND key = gone.key)
        FROM unnest(?::bigint[], ?::bytea[]) AS gone (volume_id, key)))
      """;

  private final ReferenceChanges references;
  private final FormerBlobs formerBlobs = new FormerBlobs();
  private final Map<Long, VolumeRules> rulesByVolume = new HashMap<>();
  private final Map<ObjectAddress, StoredObject> current = new HashMap<>();
  private final Map<ObjectAddress, Put> puts = new LinkedHashMap<>();
  private final Map<ObjectAddress, StoredObject> reseals = new LinkedHashMap<>();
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
      } else if (commit.getResealObject().hasTwin()) {
        addresses.add(ObjectAddress.twinOf(commit));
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
          if (row.getObject("volume_sealing") != null) {
            rulesByVolume.put(
                address.volumeId(),
                new VolumeRules(
                    row.getLong("volume_sealing"),
                    Columns.bytes(row, "key_version"),
                    WriterAuthentication.valueOf(row.getString("writer_authentication"))));
          }
          String etag = row.getString("etag");
          if (etag != null) {
            current.put(
                address,
                new StoredObject(
                    StoredContent.read(row),
                    Columns.bytes(row, "lineage"),
                    etag,
                    ByteString.EMPTY));
          }
        });
  }

  /** The database's time once the locks were held, so a later change never has an earlier one. */
  long nowEpochSeconds() {
    return nowEpochSeconds;
  }

  boolean hasVolume(long volumeId) {
    return rulesByVolume.containsKey(volumeId);
  }

  VolumeRules rules(long volumeId) {
    return requireNonNull(rulesByVolume.get(volumeId));
  }

  boolean isStale(long volumeId, StoredContent content) {
    return content.isStaleUnder(rules(volumeId).sealing());
  }

  Optional<StoredObject> find(ObjectAddress address) {
    return Optional.ofNullable(current.get(address));
  }

  void put(ObjectAddress address, StoredObject object, Attributes attributes) {
    delete(address);
    current.put(address, object);
    references.retain(object.content().blobs());
    deletions.remove(address);
    puts.put(address, new Put(address, object, attributes));
  }

  /** Replaces the content of an object that is there, and nothing else. */
  void reseal(
      ObjectAddress address, StoredContent content, ByteString lineage, ByteString attestation) {
    StoredObject old = requireNonNull(current.get(address));
    StoredObject object = new StoredObject(content, lineage, old.etag(), attestation);
    current.put(address, object);
    release(old.content());
    references.retain(content.blobs());
    Put unwritten = puts.get(address);
    if (unwritten == null) {
      reseals.put(address, object);
    } else {
      puts.put(address, new Put(address, object, unwritten.attributes()));
    }
  }

  void delete(ObjectAddress address) {
    StoredObject old = current.remove(address);
    if (old != null) {
      release(old.content());
      puts.remove(address);
      reseals.remove(address);
      deletions.add(address);
    }
  }

  private void release(StoredContent content) {
    references.release(content.blobs());
    formerBlobs.add(content.root(), content.blobs());
  }

  FormerBlobs formerBlobs() {
    return formerBlobs;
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
      writes.add(
          UPSERT,
          withContents(
              rows.stream().map(Put::object).toList(),
              nowEpochSeconds,
              Columns.bigints(rows, put -> put.address().volumeId()),
              Columns.byteas(rows, put -> put.address().keyBytes()),
              Columns.texts(rows, put -> put.object().etag()),
              Columns.byteas(rows, put -> put.attributes().toByteArray())));
    }
    if (!reseals.isEmpty()) {
      writes.add(
          RESEAL,
          withContents(
              reseals.values(),
              Columns.bigints(reseals.keySet(), ObjectAddress::volumeId),
              Columns.byteas(reseals.keySet(), ObjectAddress::keyBytes)));
    }
  }

  /** The volumes, upwards, that this batch leaves with an object that must be rewritten. */
  List<Long> volumesGivenStaleObjects() {
    return puts.values().stream()
        .filter(put -> isStale(put.address().volumeId(), put.object().content()))
        .map(put -> put.address().volumeId())
        .distinct()
        .sorted()
        .toList();
  }

  private static Object[] withContents(Collection<StoredObject> objects, Object... leading) {
    List<StoredContent> contents = objects.stream().map(StoredObject::content).toList();
    List<Object> parameters = new ArrayList<>(List.of(leading));
    Collections.addAll(
        parameters,
        Columns.byteas(objects, object -> object.lineage().toByteArray()),
        Columns.byteas(objects, object -> object.attestation().toByteArray()),
        Columns.byteas(contents, content -> content.root().toByteArray()),
        Columns.bigints(contents, StoredContent::sizeBytes),
        Columns.byteas(contents, content -> BlobId.pack(content.blobs())),
        Columns.bigints(contents, StoredContent::integrityBytes),
        Columns.bigints(contents, StoredContent::assessedBytes),
        Columns.bigints(contents, StoredContent::randomBytes),
        Columns.bigints(contents, StoredContent::sealing),
        Columns.byteas(contents, content -> content.epochs().toByteArray()));
    return parameters.toArray();
  }
}
