package io.sealgate.metadata.volumekeys;

import com.google.protobuf.ByteString;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.keys.MasterKey;
import io.sealgate.metadata.keys.Randomness;
import io.sealgate.metadata.keys.Secret;
import io.sealgate.sharing.KeyObject;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The versions of each volume's key, wrapped by the master key. They go with their volume. */
@Component
public final class VolumeKeys {
  public static final int VERSION_ID_BYTES = 16;

  private static final String INSERT =
      """
      INSERT INTO volume_keys (id, volume_id, wrapped_key, fingerprint, forgeable)
      SELECT :id, id, :wrapped::bytea, :fingerprint, scheme <> :unforgeable FROM volumes WHERE id = :volume
      ON CONFLICT DO NOTHING
      """;

  private final JdbcClient jdbc;
  private final MasterKey masterKey;

  VolumeKeys(JdbcClient jdbc, MasterKey masterKey) {
    this.jdbc = jdbc;
    this.masterKey = masterKey;
  }

  public static ByteString newVersionId() {
    return ByteString.copyFrom(Randomness.bytes(VERSION_ID_BYTES));
  }

  public static String versionName(ByteString version) {
    return HexFormat.of().formatHex(version.toByteArray());
  }

  public static ByteString parseVersion(String name) {
    RequestException.check(name.matches("[0-9a-f]{32}"), "A key version is 32 hex digits.");
    return ByteString.fromHex(name);
  }

  public void create(long volumeId, ByteString version) {
    Secret key = Secret.randomKey();
    insert(
        volumeId,
        version,
        masterKey.wrap(MasterKey.Purpose.VOLUME_KEY, versionName(version), key),
        key.fingerprint());
  }

  /** Records a version that only an end-to-end volume's principals hold. */
  public void register(long volumeId, KeyObject.Version version) {
    RequestException.check(
        version.fingerprint().matches("[0-9a-f]{64}"), "A key's fingerprint is 64 hex digits.");
    insert(
        volumeId, parseVersion(version.id()), null, HexFormat.of().parseHex(version.fingerprint()));
  }

  private void insert(
      long volumeId, ByteString version, byte @Nullable [] wrapped, byte[] fingerprint) {
    int added =
        jdbc.sql(INSERT)
            .param("id", version.toByteArray())
            .param("volume", volumeId)
            .param("wrapped", wrapped)
            .param("fingerprint", fingerprint)
            .param("unforgeable", KeyObject.UNFORGEABLE_SCHEME)
            .update();
    RequestException.check(added == 1, "That key version has been used before.");
  }

  /** With a volume id of 0, the version may be any volume's. */
  public Secret require(long volumeId, ByteString version) {
    return jdbc.sql(
            "SELECT wrapped_key FROM volume_keys WHERE id = ? AND ? IN (0, volume_id) AND wrapped_key IS NOT NULL")
        .params(version.toByteArray(), volumeId)
        .query((row, index) -> row.getBytes(1))
        .optional()
        .map(wrapped -> unwrap(masterKey, version, wrapped))
        .orElseThrow(() -> new RequestException(Reason.NOT_FOUND, "There is no such key version."));
  }

  public static Secret unwrap(MasterKey masterKey, ByteString version, byte[] wrapped) {
    return masterKey.unwrap(MasterKey.Purpose.VOLUME_KEY, versionName(version), wrapped);
  }

  /** Oldest first. */
  public List<KeyObject.Version> versions(long volumeId) {
    return jdbc.sql("SELECT * FROM volume_keys WHERE volume_id = ? ORDER BY serial")
        .param(volumeId)
        .query((row, index) ->
            new KeyObject.Version(
                versionName(Columns.bytes(row, "id")),
                HexFormat.of().formatHex(row.getBytes("fingerprint")),
                row.getBoolean("forgeable")))
        .list();
  }
}
