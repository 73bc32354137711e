package io.sealgate.metadata.volumes;

import com.google.protobuf.ByteString;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.keys.MasterKey;
import io.sealgate.metadata.keys.MasterKey.Purpose;
import io.sealgate.metadata.keys.Randomness;
import io.sealgate.metadata.keys.Secret;
import java.util.HexFormat;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The versions of each volume's key, wrapped by the master key. They go with their volume. */
@Component
public final class VolumeKeys {
  private static final int VERSION_ID_BYTES = 16;

  private final JdbcClient jdbc;
  private final MasterKey masterKey;

  VolumeKeys(JdbcClient jdbc, MasterKey masterKey) {
    this.jdbc = jdbc;
    this.masterKey = masterKey;
  }

  static byte[] newVersionId() {
    return Randomness.bytes(VERSION_ID_BYTES);
  }

  static String versionName(ByteString version) {
    return HexFormat.of().formatHex(version.toByteArray());
  }

  void create(long volumeId, ByteString version) {
    Secret key = Secret.randomKey();
    jdbc.sql(
            "INSERT INTO volume_keys (id, volume_id, wrapped_key, fingerprint) VALUES (?, ?, ?, ?)")
        .params(
            version.toByteArray(),
            volumeId,
            masterKey.wrap(Purpose.VOLUME_KEY, versionName(version), key),
            key.fingerprint())
        .update();
  }

  public Secret require(ByteString version) {
    return jdbc.sql("SELECT wrapped_key FROM volume_keys WHERE id = ?")
        .param(version.toByteArray())
        .query((row, index) ->
            masterKey.unwrap(Purpose.VOLUME_KEY, versionName(version), row.getBytes(1)))
        .optional()
        .orElseThrow(() -> new RequestException(Reason.NOT_FOUND, "There is no such key version."));
  }
}
