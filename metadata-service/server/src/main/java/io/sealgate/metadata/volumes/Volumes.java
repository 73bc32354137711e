package io.sealgate.metadata.volumes;

import io.sealgate.contract.CreateVolumeResponse;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.users.Users;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Creates, finds and deletes volumes. */
@Component
public final class Volumes {
  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final VolumeKeys keys;
  private final Users users;

  Volumes(JdbcClient jdbc, Transactions transactions, VolumeKeys keys, Users users) {
    this.jdbc = jdbc;
    this.transactions = transactions;
    this.keys = keys;
    this.users = users;
  }

  /** Reads a row that has all the columns of {@code volumes}. */
  public static Volume read(ResultSet row) throws SQLException {
    return Volume.newBuilder()
        .setId(row.getLong("id"))
        .setName(row.getString("name"))
        .setOwner(row.getString("owner"))
        .setScheme(row.getString("scheme"))
        .setBlockBytes(row.getInt("block_bytes"))
        .setKeyVersion(Columns.bytes(row, "key_version"))
        .setCreatedEpochSeconds(Columns.instant(row, "created_at").getEpochSecond())
        .build();
  }

  public List<Volume> list() {
    return jdbc.sql("SELECT * FROM volumes ORDER BY name").query((row, index) -> read(row)).list();
  }

  Optional<Volume> find(String name) {
    return jdbc.sql("SELECT * FROM volumes WHERE name = ?")
        .param(VolumeNames.searchable(name))
        .query((row, index) -> read(row))
        .optional();
  }

  public CreateVolumeResponse createWithDefaults(String name, String owner) {
    if (!VolumeNames.isValid(name)) {
      return CreateVolumeResponse.newBuilder().setRefusal(Refusal.INVALID_VOLUME_NAME).build();
    }
    return create(
        new VolumeSpec(name, owner, VolumeSpec.DEFAULT_SCHEME, VolumeSpec.DEFAULT_BLOCK_BYTES));
  }

  CreateVolumeResponse create(VolumeSpec spec) {
    users.require(spec.owner(), Reason.INVALID);
    CreateVolumeResponse.Builder response = CreateVolumeResponse.newBuilder();
    // Goes round again only if the volume that had the name was deleted between the two steps.
    while (true) {
      Optional<Volume> created = transactions.run(() -> insert(spec));
      if (created.isPresent()) {
        return response.setVolume(created.get()).build();
      }
      Optional<Volume> existing = find(spec.name());
      if (existing.isPresent()) {
        return response.setRefusal(Refusal.VOLUME_EXISTS).setVolume(existing.get()).build();
      }
    }
  }

  private Optional<Volume> insert(VolumeSpec spec) {
    Optional<Volume> created =
        jdbc.sql(
                """
                INSERT INTO volumes (name, owner, scheme, block_bytes, key_version)
                VALUES (?, ?, ?, ?, ?) ON CONFLICT (name) DO NOTHING RETURNING *
                """)
            .params(
                spec.name(),
                spec.owner(),
                spec.scheme(),
                spec.blockBytes(),
                VolumeKeys.newVersionId())
            .query((row, index) -> read(row))
            .optional();
    created.ifPresent(volume -> keys.create(volume.getId(), volume.getKeyVersion()));
    return created;
  }

  /**
   * Deletes a volume and its keys at once, whatever its size. The garbage collector then frees what
   * it held. Returns the refusal, if any.
   */
  public Optional<Refusal> delete(long id, boolean evenWithObjects) {
    return transactions.run(() -> {
      Locks.holdVolume(jdbc, id);
      if (!evenWithObjects && hasObjects(id)) {
        return Optional.of(Refusal.VOLUME_NOT_EMPTY);
      }
      int deleted =
          jdbc.sql(
                  """
                  WITH gone AS (DELETE FROM volumes WHERE id = ? RETURNING id)
                  INSERT INTO deleted_volumes SELECT id FROM gone
                  """)
              .param(id)
              .update();
      return deleted == 0 ? Optional.of(Refusal.NO_SUCH_VOLUME) : Optional.empty();
    });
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
}
