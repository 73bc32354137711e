package io.sealgate.metadata.keyring;

import com.google.protobuf.ByteString;
import io.sealgate.metadata.keyproviders.KeyProvider;
import io.sealgate.metadata.keyproviders.KeyProviderException;
import io.sealgate.metadata.keyproviders.KeyProviders;
import io.sealgate.metadata.keys.Secret;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The catalog keys that this replica has opened. A provider is called once for each, so serving
 * does not depend on it. Retired keys stay, for a row that was read just before it was rewrapped.
 */
public final class Keyring {
  private final KeyProviders providers;
  private final Map<ByteString, CatalogKey> opened = new ConcurrentHashMap<>();

  public Keyring(KeyProviders providers) {
    this.providers = providers;
  }

  public KeyProviders providers() {
    return providers;
  }

  /** Makes a new deployment's master key. */
  public NewKey makeFirst() {
    KeyProvider provider =
        providers
            .named(providers.first())
            .orElseThrow(() ->
                KeyProviderException.refused(
                    "The first master key provider must be one of: %s."
                        .formatted(providers.names())));
    return NewKey.make(provider, KeyProvider.Choice.FIRST);
  }

  public Optional<CatalogKey> find(ByteString id) {
    return Optional.ofNullable(opened.get(id));
  }

  /** Opens every key that may wrap a secret, and returns the current one. */
  public CatalogKey load(Generations generations) {
    return loadWith(open(generations.current()), generations);
  }

  /** As {@link #load}, for someone who has the current key without its provider. */
  public CatalogKey loadWith(CatalogKey current, Generations generations) {
    opened.putIfAbsent(current.id(), current);
    for (Generation draining : generations.in(Generation.State.DRAINING)) {
      keep(
          draining,
          Wrapped.parse(draining.sealed().ciphertext().toByteArray())
              .flatMap(current::unwrap)
              .orElseThrow(KeyProviderException::damagedRecord));
    }
    return current;
  }

  /**
   * Belongs in a transaction, which must not commit after false: the proposal has been withdrawn.
   * The earlier generations must have been loaded.
   */
  public boolean makeCurrent(JdbcClient jdbc, Generations before, Generation proposed) {
    CatalogKey key = open(proposed);
    for (Generation old : before.all()) {
      if (old.state() != Generation.State.RETIRED) {
        jdbc.sql(
                "UPDATE master_keys SET state = 'draining', sealed_catalog_key = ? WHERE generation = ?")
            .params(key.wrapFormer(find(old.catalogKeyId()).orElseThrow()), old.number())
            .update();
      }
    }
    return jdbc.sql("UPDATE master_keys SET state = 'current' WHERE catalog_key_id = ?")
            .param(proposed.catalogKeyId().toByteArray())
            .update()
        == 1;
  }

  /** For a proposed or current generation. */
  public CatalogKey open(Generation generation) {
    return find(generation.catalogKeyId()).orElseGet(() -> openAfresh(generation));
  }

  /** Asks the provider, as a start would, even if the key is in memory. */
  public CatalogKey openAfresh(Generation generation) {
    KeyProvider provider = providers.holding(generation.provider(), generation.providerType());
    return keep(generation, provider.open(generation.sealed()));
  }

  private CatalogKey keep(Generation generation, Secret secret) {
    if (secret.reveal().length == 0
        || !new CatalogKey(secret).id().equals(generation.catalogKeyId())) {
      throw KeyProviderException.damagedRecord();
    }
    return opened.computeIfAbsent(generation.catalogKeyId(), id -> new CatalogKey(secret));
  }
}
