package io.sealgate.metadata.keyring;

import com.google.protobuf.ByteString;
import io.sealgate.metadata.keyproviders.Fingerprint;
import io.sealgate.metadata.keyproviders.SealedKey;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.Locale;

/**
 * A row of {@code master_keys}: one master key, and the catalog key that goes with it.
 *
 * @param catalogKeyId empty once it is retired, as is the sealed key's ciphertext
 */
public record Generation(
    int number,
    State state,
    ByteString catalogKeyId,
    String provider,
    String providerType,
    SealedKey sealed,
    Instant createdAt) {

  /** In the order in which a generation passes through them. */
  public enum State {
    /** Wraps nothing yet. Replicas are showing that they can open it. */
    PROPOSED,
    /** Wraps all new secrets. Its master key is the only one that the catalog needs. */
    CURRENT,
    /** May still wrap some secrets. Its catalog key is wrapped by the current one. */
    DRAINING,
    RETIRED
  }

  static Generation read(ResultSet row) throws SQLException {
    return new Generation(
        row.getInt("generation"),
        State.valueOf(row.getString("state").toUpperCase(Locale.ROOT)),
        bytes(row, "catalog_key_id"),
        row.getString("provider"),
        row.getString("provider_type"),
        new SealedKey(
            new Fingerprint(HexFormat.of().formatHex(row.getBytes("fingerprint"))),
            row.getString("reference"),
            bytes(row, "sealed_catalog_key")),
        row.getObject("created_at", OffsetDateTime.class).toInstant());
  }

  private static ByteString bytes(ResultSet row, String column) throws SQLException {
    byte[] bytes = row.getBytes(column);
    return bytes == null ? ByteString.EMPTY : ByteString.copyFrom(bytes);
  }
}
