package io.sealgate.metadata.commits;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import io.sealgate.buckets.LockRules;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.Content;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.Versioning;
import io.sealgate.contract.WriterAuthentication;
import io.sealgate.metadata.commits.StoredVersion.Body;
import io.sealgate.metadata.commits.StoredVersion.Description;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Pipeline;
import io.sealgate.metadata.database.Queries;
import io.sealgate.metadata.garbage.FormerBlobs;
import io.sealgate.metadata.garbage.ReferenceChanges;
import io.sealgate.metadata.volumes.RewriteJobs;
import io.sealgate.metadata.volumes.StoredSettings;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The objects that a transaction names: read together, changed in memory, written together. */
final class ObjectRows {
  /** What a commit must meet. It holds for the transaction, since changes wait for the locks. */
  record VolumeRules(
      long sealing,
      ByteString keyVersion,
      WriterAuthentication authentication,
      long settingsStamp,
      long quotaBytes) {}

  // LIMIT keeps each subquery a probe of its index, whatever the statistics say. A row with many
  // blobs is left to be read when its turn comes, so that the batch can be cut short before it.
  private static final String READ =
      """
      SELECT o.*, v.*, large, statement_timestamp() AS now
      FROM unnest(?::bigint[], ?::bytea[]) WITH ORDINALITY AS wanted (volume_id, key, position)
      LEFT JOIN LATERAL (
        SELECT *, octet_length(blobs) + octet_length(epochs) > 1024 AS large FROM objects
        WHERE volume_id = wanted.volume_id AND key = wanted.key ORDER BY version LIMIT 1) n ON true
      LEFT JOIN LATERAL (SELECT %s WHERE NOT large) o ON true
      LEFT JOIN LATERAL (
        SELECT sealing AS volume_sealing, key_version, writer_authentication, settings_stamp, quota_bytes,
          (SELECT array_agg(reader) FROM read_leases WHERE volume_id = id) AS lease_holders
        FROM buckets WHERE id = wanted.volume_id LIMIT 1) v ON true
      ORDER BY wanted.position
      """
          .formatted(StoredVersion.COLUMNS);

  private static final Body NO_BODY =
      new Body(StoredContent.of(Content.getDefaultInstance()), ByteString.EMPTY, ByteString.EMPTY);

  private final StoredSettings bucketSettings;
  private final ReferenceChanges references;
  private final UsageChanges usage;
  private final FormerBlobs formerBlobs = new FormerBlobs();
  private final SortedMap<Long, VolumeRules> rulesByVolume = new TreeMap<>();
  private final Map<ObjectAddress, History> histories = new LinkedHashMap<>();
  private final SortedSet<Long> givenStaleObjects = new TreeSet<>();
  private final Map<Long, List<Long>> leaseHolders = new HashMap<>();
  private Instant now = Instant.EPOCH;
  private long lastVersion;
  private long blobsRead;

  ObjectRows(StoredSettings bucketSettings, ReferenceChanges references, UsageChanges usage) {
    this.bucketSettings = bucketSettings;
    this.references = references;
    this.usage = usage;
  }

  /** The addresses are distinct, and locked by an earlier query. */
  void readIn(Queries reads, JdbcClient jdbc, List<ObjectAddress> addresses) {
    reads.add(
        READ,
        row -> read(jdbc, addresses.get(row.getRow() - 1), row),
        Columns.bigints(addresses, ObjectAddress::volumeId),
        Columns.byteas(addresses, ObjectAddress::keyBytes));
  }

  private void read(JdbcClient jdbc, ObjectAddress address, ResultSet row) throws SQLException {
    if (row.isFirst()) {
      now = Columns.instant(row, "now");
    }
    if (row.getObject("volume_sealing") != null) {
      rulesByVolume.put(
          address.volumeId(),
          new VolumeRules(
              row.getLong("volume_sealing"),
              Columns.bytes(row, "key_version"),
              WriterAuthentication.valueOf(row.getString("writer_authentication")),
              row.getLong("settings_stamp"),
              row.getLong("quota_bytes")));
      Array holders = row.getArray("lease_holders");
      if (holders != null) {
        leaseHolders.put(address.volumeId(), List.of((Long[]) holders.getArray()));
      }
    }
    History history =
        new History(jdbc, address, found -> blobsRead += found.content().blobs().size());
    if (!row.getBoolean("large")) {
      history.beginWith(row.getObject("version") == null ? null : new StoredVersion(row));
    }
    histories.put(address, history);
  }

  /** The database's time once the locks were held, so a later change never has an earlier one. */
  Instant now() {
    return now;
  }

  /** In the rows that were read one at a time. */
  long blobsRead() {
    return blobsRead;
  }

  /** Those that exist, by rising id. */
  SortedMap<Long, VolumeRules> volumes() {
    return rulesByVolume;
  }

  VolumeRules rules(long volumeId) {
    return requireNonNull(rulesByVolume.get(volumeId));
  }

  BucketSettings settings(long volumeId) {
    return bucketSettings.at(volumeId, rules(volumeId).settingsStamp());
  }

  boolean isStale(long volumeId, StoredContent content) {
    return content.isStaleUnder(rules(volumeId).sealing());
  }

  Optional<StoredVersion> newest(ObjectAddress address) {
    return history(address).newest();
  }

  Optional<StoredVersion> find(ObjectAddress address, long version) {
    return history(address).find(version);
  }

  /**
   * The version whose place the next one takes. It is never locked, since a lock needs versioning.
   */
  Optional<StoredVersion> overwritten(ObjectAddress address) {
    return versioning(address) == Versioning.VERSIONING_ENABLED
        ? Optional.empty()
        : find(address, 0);
  }

  StoredVersion put(
      ObjectAddress address, Description description, Body body, ObjectSettings asked) {
    if (isStale(address.volumeId(), body.content())) {
      givenStaleObjects.add(address.volumeId());
    }
    return add(
        address,
        description,
        body,
        LockRules.withDefault(asked, settings(address.volumeId()).getObjectLock(), now));
  }

  /** Returns the delete marker, if the bucket takes one. */
  Optional<StoredVersion> deleteCurrent(ObjectAddress address) {
    if (versioning(address) == Versioning.NEVER_VERSIONED) {
      newest(address).ifPresent(only -> remove(address, only));
      return Optional.empty();
    }
    return Optional.of(add(address, null, NO_BODY, ObjectSettings.getDefaultInstance()));
  }

  /** Returns false, and changes nothing, if the version is locked. */
  boolean removeUnlessLocked(
      ObjectAddress address, StoredVersion version, boolean bypassGovernance) {
    boolean free = LockRules.mayRemove(version.settings(), bypassGovernance, now);
    if (free) {
      remove(address, version);
    }
    return free;
  }

  /** Replaces the content, and nothing else. */
  void reseal(ObjectAddress address, StoredVersion version, Body body) {
    release(address, version.content());
    retain(address, body.content());
    version.replaceBody(body);
  }

  /** Goes before the reference counts. Ends the read leases of all but {@code reader}. */
  void writeTo(Pipeline writes, @Nullable Long reader) {
    List<Long> leased =
        histories.entrySet().stream()
            .filter(each ->
                isLeasedToOthers(each.getKey().volumeId(), reader) && each.getValue().hasChanged())
            .map(each -> each.getKey().volumeId())
            .distinct()
            .toList();
    if (!leased.isEmpty()) {
      writes.add(
          "CALL end_read_leases(?::bigint[], ?::bigint)",
          Columns.bigints(leased, Long::longValue),
          reader);
    }
    VersionWrites.write(histories, writes);
  }

  /** Goes after them. */
  void writeConsequencesTo(Pipeline writes) {
    formerBlobs.writeTo(writes);
    givenStaleObjects.forEach(volume -> RewriteJobs.addPass(volume, writes));
  }

  private boolean isLeasedToOthers(long volumeId, @Nullable Long reader) {
    List<Long> holders = leaseHolders.get(volumeId);
    return holders != null && holders.stream().anyMatch(holder -> !holder.equals(reader));
  }

  private StoredVersion add(
      ObjectAddress address,
      @Nullable Description description,
      Body body,
      ObjectSettings settings) {
    Versioning versioning = versioning(address);
    StoredVersion added =
        new StoredVersion(
            versioning == Versioning.NEVER_VERSIONED ? 0 : nextVersion(address),
            /* hasId= */ versioning == Versioning.VERSIONING_ENABLED,
            now.getEpochSecond(),
            description,
            body,
            settings);
    Optional<StoredVersion> replaced = overwritten(address);
    replaced.ifPresent(old -> release(address, old.content()));
    retain(address, body.content());
    history(address).add(added, replaced.orElse(null));
    return added;
  }

  /** Drawn from the clock, since a sequence would give the same ids again after a recovery. */
  private long nextVersion(ObjectAddress address) {
    long newest = newest(address).map(row -> row.version).orElse(0L);
    lastVersion =
        Math.min(Math.min(lastVersion, newest) - 1, -ChronoUnit.MICROS.between(Instant.EPOCH, now));
    return lastVersion;
  }

  private void remove(ObjectAddress address, StoredVersion version) {
    release(address, version.content());
    history(address).remove(version);
  }

  private void retain(ObjectAddress address, StoredContent content) {
    references.retain(content.blobs());
    usage.add(address.volumeId(), content.sizeBytes());
  }

  private void release(ObjectAddress address, StoredContent content) {
    references.release(content.blobs());
    formerBlobs.add(content.root(), content.blobs());
    usage.add(address.volumeId(), -content.sizeBytes());
  }

  private Versioning versioning(ObjectAddress address) {
    return settings(address.volumeId()).getVersioning();
  }

  private History history(ObjectAddress address) {
    return requireNonNull(histories.get(address));
  }
}
