package io.sealgate.metadata.keyring;

import io.sealgate.metadata.keyproviders.KeyProviderException;
import io.sealgate.metadata.keyproviders.SealedKey;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The table {@code master_keys} at one moment, newest first. */
public record Generations(List<Generation> all) {
  public static Generations read(JdbcClient jdbc) {
    return new Generations(
        jdbc.sql("SELECT * FROM master_keys ORDER BY generation DESC")
            .query((row, index) -> Generation.read(row))
            .list());
  }

  public static Generation add(JdbcClient jdbc, Generation.State state, NewKey key) {
    SealedKey sealed = key.sealed();
    return jdbc.sql(
            """
            INSERT INTO master_keys (generation, state, catalog_key_id, provider, provider_type,
              reference, fingerprint, sealed_catalog_key)
            SELECT coalesce(max(generation), 0) + 1, ?, ?, ?, ?, ?, ?, ? FROM master_keys
            RETURNING *
            """)
        .params(
            state.name().toLowerCase(Locale.ROOT),
            key.catalogKeyId().toByteArray(),
            key.provider().name(),
            key.provider().type(),
            sealed.reference(),
            HexFormat.of().parseHex(sealed.fingerprint().hex()),
            sealed.ciphertext().toByteArray())
        .query((row, index) -> Generation.read(row))
        .single();
  }

  public List<Generation> in(Generation.State state) {
    return all.stream().filter(generation -> generation.state() == state).toList();
  }

  public Generation current() {
    return in(Generation.State.CURRENT).stream()
        .findAny()
        .orElseThrow(KeyProviderException::damagedRecord);
  }

  /** Those that were current before. */
  public List<Generation> former() {
    int current = current().number();
    return all.stream().filter(generation -> generation.number() < current).toList();
  }
}
