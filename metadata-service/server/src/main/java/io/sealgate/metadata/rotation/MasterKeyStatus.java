package io.sealgate.metadata.rotation;

import io.sealgate.metadata.keyproviders.KeyProvider;
import io.sealgate.metadata.keyring.Generation;
import io.sealgate.metadata.keyring.Generations;
import java.time.Instant;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * What the admin API tells of the master key. It holds no secret, path or address.
 *
 * @param rewrapping whether a former catalog key is still kept
 * @param secretsLeft how many secrets are still under one
 * @param providers those that the answering replica is configured with
 */
record MasterKeyStatus(
    int generation,
    String provider,
    String type,
    String fingerprint,
    String reference,
    Instant createdAt,
    boolean rewrapping,
    long secretsLeft,
    int replicas,
    List<ConfiguredProvider> providers,
    List<FormerKey> formerKeys) {

  record ConfiguredProvider(String name, String type) {}

  record FormerKey(
      int generation,
      String provider,
      String type,
      String fingerprint,
      String reference,
      Instant createdAt) {
    static FormerKey of(Generation key) {
      return new FormerKey(
          key.number(),
          key.provider(),
          key.providerType(),
          key.sealed().fingerprint().brief(),
          key.sealed().reference(),
          key.createdAt());
    }
  }

  static MasterKeyStatus read(JdbcClient jdbc, List<KeyProvider> providers) {
    Generations generations = Generations.read(jdbc);
    Generation current = generations.current();
    boolean rewrapping = !generations.in(Generation.State.DRAINING).isEmpty();
    return new MasterKeyStatus(
        current.number(),
        current.provider(),
        current.providerType(),
        current.sealed().fingerprint().brief(),
        current.sealed().reference(),
        current.createdAt(),
        rewrapping,
        rewrapping ? WrappedColumn.countDraining(jdbc) : 0,
        Replicas.count(jdbc),
        providers.stream().map(each -> new ConfiguredProvider(each.name(), each.type())).toList(),
        generations.former().stream().map(FormerKey::of).toList());
  }
}
