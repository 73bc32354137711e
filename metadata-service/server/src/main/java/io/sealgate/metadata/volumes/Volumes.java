package io.sealgate.metadata.volumes;

import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.CreateVolumeResponse;
import io.sealgate.contract.PlaintextPolicy;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.Volume;
import io.sealgate.contract.WriterAuthentication;
import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.audit.AuditLog;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.users.Users;
import io.sealgate.metadata.volumekeys.KeyObjects;
import io.sealgate.metadata.volumekeys.VolumeKeys;
import io.sealgate.metadata.volumekeys.WriterModes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Creates, finds and deletes volumes. */
@Component
public final class Volumes {
  /** A volume of either kind. */
  public record Found(Volume volume, boolean block) {}

  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final VolumeKeys keys;
  private final KeyObjects keyObjects;
  private final Users users;
  private final BlockVolumes blockVolumes;
  private final StoredSettings settings;
  private final AuditLog audit;

  Volumes(
      JdbcClient jdbc,
      Transactions transactions,
      VolumeKeys keys,
      KeyObjects keyObjects,
      Users users,
      BlockVolumes blockVolumes,
      StoredSettings settings,
      AuditLog audit) {
    this.settings = settings;
    this.audit = audit;
    this.jdbc = jdbc;
    this.transactions = transactions;
    this.keys = keys;
    this.keyObjects = keyObjects;
    this.users = users;
    this.blockVolumes = blockVolumes;
  }

  /** Reads a row that has all the columns of {@code volumes}. */
  public static Volume read(ResultSet row) throws SQLException {
    Volume.Builder volume = Volume.newBuilder();
    if (row.getLong("trace_id") != 0) {
      volume
          .getRecordingBuilder()
          .setTraceId(row.getLong("trace_id"))
          .setSalt(Columns.bytes(row, "trace_salt"));
    }
    return volume
        .setId(row.getLong("id"))
        .setName(row.getString("name"))
        .setOwner(row.getString("owner"))
        .setScheme(row.getString("scheme"))
        .setBlockBytes(row.getInt("block_bytes"))
        .setKeyVersion(Columns.bytes(row, "key_version"))
        .setSealing(row.getLong("sealing"))
        .setCreatedEpochSeconds(Columns.instant(row, "created_at").getEpochSecond())
        .setPlaintext(
            PlaintextPolicy.newBuilder()
                .setMode(PlaintextPolicy.Mode.valueOf(row.getString("plaintext_mode")))
                .setThresholdRequests(row.getLong("reuse_threshold")))
        .setWriterAuthentication(
            WriterAuthentication.valueOf(row.getString("writer_authentication")))
        .setEndToEnd(row.getBoolean("end_to_end"))
        .setRevision(row.getLong("revision"))
        .setSettingsStamp(row.getLong("settings_stamp"))
        .setQuotaBytes(row.getLong("quota_bytes"))
        .build();
  }

  public List<Volume> listBuckets() {
    return jdbc.sql("SELECT * FROM buckets ORDER BY name").query((row, index) -> read(row)).list();
  }

  /** Of both kinds, by name. */
  public List<Found> list() {
    return jdbc.sql("SELECT * FROM volumes WHERE kind <> 'copy' ORDER BY name")
        .query((row, index) -> found(row))
        .list();
  }

  private static Found found(ResultSet row) throws SQLException {
    return new Found(read(row), row.getString("kind").equals(VolumeSpec.BLOCK_KIND));
  }

  /** Declines the request for a block volume. */
  public Volume requireBucket(String name) {
    Found found = require(name);
    RequestException.check(
        !found.block(), "The volume " + name + " is a block volume, and has no files.");
    return found.volume();
  }

  /** Declines the request for an object volume, which lacks the {@code feature} that is wanted. */
  public Volume requireBlock(String name, String feature) {
    Found found = require(name);
    RequestException.check(
        found.block(),
        "Only a block volume has " + feature + ", and " + name + " is an object volume.");
    return found.volume();
  }

  public Found require(String name) {
    return find(name).orElseThrow(() -> missing(name));
  }

  /** As {@link #require}, and keeps the volume from being deleted until the transaction ends. */
  public Found lock(String name) {
    return find(name, " FOR KEY SHARE").orElseThrow(() -> missing(name));
  }

  public static RequestException missing(String name) {
    return new RequestException(
        Reason.NOT_FOUND,
        "There is no volume " + (VolumeNames.isValid(name) ? name : "of that name") + ".");
  }

  private Optional<Found> find(String name) {
    return find(name, "");
  }

  private Optional<Found> find(String name, String locking) {
    return jdbc.sql("SELECT * FROM volumes WHERE name = ?" + locking)
        .param(VolumeNames.searchable(name))
        .query((row, index) -> found(row))
        .optional();
  }

  public CreateVolumeResponse createWithDefaults(String name, String owner, BucketSettings bucket) {
    if (!VolumeNames.isValid(name)) {
      return CreateVolumeResponse.newBuilder().setRefusal(Refusal.INVALID_VOLUME_NAME).build();
    }
    return create(
        new VolumeSpec(
            name,
            owner,
            VolumeSpec.DEFAULT_SCHEME,
            VolumeSpec.DEFAULT_BLOCK_BYTES,
            PlaintextPolicy.getDefaultInstance(),
            WriterAuthentication.HMAC,
            /* endToEnd= */ false,
            /* block= */ null,
            bucket),
        owner);
  }

  CreateVolumeResponse create(VolumeSpec spec, String actor) {
    CreateVolumeResponse.Builder response = CreateVolumeResponse.newBuilder();
    // Goes round again only if the volume that had the name was deleted between the two steps.
    while (true) {
      Optional<Volume> created = transactions.run(() -> insert(spec, actor));
      if (created.isPresent()) {
        return response.setVolume(created.get()).build();
      }
      Optional<Found> existing = find(spec.name());
      if (existing.isPresent()) {
        if (!existing.get().block()) {
          response.setVolume(existing.get().volume());
        }
        return response.setRefusal(Refusal.VOLUME_EXISTS).build();
      }
    }
  }

  private Optional<Volume> insert(VolumeSpec spec, String actor) {
    Locks.holdPeople(jdbc);
    users.requireDataUser(spec.owner(), Reason.INVALID);
    RequestException.check(
        !spec.endToEnd() || spec.owner().equals(actor),
        "An end-to-end volume is made by its owner, who alone has its key.");
    byte[] version = VolumeKeys.newVersionId().toByteArray();
    Optional<Volume> created =
        jdbc.sql(
                """
                INSERT INTO volumes (name, owner, kind, scheme, block_bytes, key_version, rekeyed_to,
                  writer_authentication, end_to_end, plaintext_mode, reuse_threshold)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (name) DO NOTHING RETURNING *
                """)
            .params(
                spec.name(),
                spec.owner(),
                spec.kind(),
                spec.scheme(),
                spec.blockBytes(),
                version,
                version,
                spec.writerAuthentication().name(),
                spec.endToEnd(),
                spec.plaintext().getMode().name(),
                spec.plaintext().getThresholdRequests())
            .query((row, index) -> read(row))
            .optional()
            .map(volume -> withSettings(volume, spec.bucket()));
    created.ifPresent(volume -> {
      if (!spec.endToEnd()) {
        keys.create(volume.getId(), volume.getKeyVersion());
        keyObjects.refresh(volume);
      }
      BlockSpec block = spec.block();
      if (block != null) {
        blockVolumes.create(volume.getId(), block);
      }
      audit.record(
          Act.by(actor, "volume.create")
              .onVolume(spec.name())
              .onUser(spec.owner())
              .with("kind", spec.kind())
              .with("scheme", spec.scheme())
              .with("blockSizeBytes", spec.blockBytes())
              .with("plaintext", PlaintextChoice.describing(spec.plaintext()).plaintext())
              .with("writerAuthentication", WriterModes.name(spec.writerAuthentication()))
              .with("endToEnd", spec.endToEnd())
              .with("sizeBytes", block == null ? null : block.sizeBytes())
              .with("chap", block == null ? null : block.chap())
              .with("settings", BucketChanges.describe(spec.bucket()))
              .with("keyVersion", VolumeKeys.versionName(volume.getKeyVersion())));
    });
    return created;
  }

  private Volume withSettings(Volume volume, BucketSettings bucket) {
    return bucket.getSerializedSize() == 0
        ? volume
        : volume.toBuilder().setSettingsStamp(settings.write(volume.getId(), bucket)).build();
  }

  /**
   * Deletes an object volume and its keys at once, whatever its size, unless a version is locked.
   * The garbage collector then frees what it held. Returns the refusal, if any.
   */
  public Optional<Refusal> deleteBucket(long id, boolean evenWithObjects, String actor) {
    return transactions.run(() -> {
      Locks.holdVolume(jdbc, id);
      if (!evenWithObjects && hasObjects(id)) {
        return Optional.of(Refusal.VOLUME_NOT_EMPTY);
      }
      if (hasLockedVersions(id)) {
        return Optional.of(Refusal.OBJECT_LOCKED);
      }
      return remove(
              id,
              VolumeSpec.OBJECT_KIND,
              Act.by(actor, "volume.delete").with("force", evenWithObjects))
          ? Optional.empty()
          : Optional.of(Refusal.NO_SUCH_VOLUME);
    });
  }

  /** As {@link #deleteBucket}. The lease goes with the volume. */
  void deleteBlock(Volume volume, String actor) {
    transactions.perform(() -> {
      blockVolumes.lockForDeletion(volume);
      remove(volume.getId(), VolumeSpec.BLOCK_KIND, Act.by(actor, "volume.delete"));
    });
  }

  private boolean remove(long id, String kind, Act act) {
    Optional<String> name =
        jdbc.sql(
                """
                WITH gone AS (
                  DELETE FROM volumes
                  WHERE id = ANY (ARRAY [:id, (SELECT copy_id FROM snapshot_copies WHERE volume_id = :id)])
                    AND kind IN (:kind, 'copy')
                  RETURNING id, name),
                listed AS (INSERT INTO deleted_volumes SELECT id FROM gone)
                SELECT name FROM gone WHERE id = :id
                """)
            .param("id", id)
            .param("kind", kind)
            .query((row, index) -> row.getString(1))
            .optional();
    name.ifPresent(gone -> audit.record(act.onVolume(gone)));
    return name.isPresent();
  }

  private boolean hasLockedVersions(long id) {
    return jdbc.sql(
            """
            SELECT FROM objects WHERE volume_id = ? AND locked_epoch_millis > 0
              AND locked_epoch_millis > (extract(epoch FROM now()) * 1000)::bigint LIMIT 1
            """)
        .param(id)
        .query(ResultSet::next);
  }

  private boolean hasObjects(long id) {
    return jdbc.sql(
            """
            SELECT EXISTS (SELECT FROM volumes WHERE id = :id)
               AND EXISTS (SELECT FROM objects WHERE volume_id = :id)
            """)
        .param("id", id)
        .query(Boolean.class)
        .single();
  }

  /** Declines the request if only a key holder's direct client can do this. */
  public static void refuseIfEndToEnd(Volume volume, String work) {
    if (volume.getEndToEnd()) {
      throw new RequestException(
          Reason.CONFLICT,
          "The volume %s is end-to-end, so the service has none of its keys: %s in its owner's direct client."
              .formatted(volume.getName(), work));
    }
  }
}
