package io.sealgate.metadata.rotation;

import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.audit.AuditLog;
import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Sessions;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.keyproviders.Fingerprint;
import io.sealgate.metadata.keyproviders.KeyProvider;
import io.sealgate.metadata.keyproviders.KeyProviderException;
import io.sealgate.metadata.keyproviders.KeyProviders;
import io.sealgate.metadata.keyring.Generation;
import io.sealgate.metadata.keyring.Generations;
import io.sealgate.metadata.keyring.Keyring;
import io.sealgate.metadata.keyring.NewKey;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;

/**
 * Rotates the master key, or moves it to another provider. Both take the same steps:
 *
 * <ol>
 *   <li>The provider makes the new master key durable, beside the old, and seals a new catalog key.
 *   <li>Every running replica opens that key through its own configuration. It is never handed over
 *       under the old key, which would give it to whoever holds that one and a dump.
 *   <li>One transaction makes it current. Before that the catalog needs only the old master key,
 *       and after it only the new one.
 *   <li>The old master key is put aside, and every secret is wrapped anew.
 * </ol>
 *
 * <p>After a crash, any replica's {@link KeyUpkeep} undoes steps 1 and 2, or finishes step 4.
 */
@Component
final class MasterKeyChanges {
  private static final Logger log = LoggerFactory.getLogger(MasterKeyChanges.class);
  private static final Duration REPLICA_PATIENCE = Duration.ofSeconds(30);
  private static final Duration REWRAP_BEFORE_REPLY = Duration.ofSeconds(10);

  private final Sessions sessions;
  private final Keyring keyring;
  private final Duration replicaPatience;

  @Autowired
  MasterKeyChanges(Sessions sessions, Keyring keyring) {
    this(sessions, keyring, REPLICA_PATIENCE);
  }

  MasterKeyChanges(Sessions sessions, Keyring keyring, Duration replicaPatience) {
    this.sessions = sessions;
    this.keyring = keyring;
    this.replicaPatience = replicaPatience;
  }

  void rotate(String actor) {
    change(
        current -> keyring.providers().holding(current.provider(), current.providerType()),
        true,
        Act.by(actor, "master-key.rotate"));
  }

  void move(String providerName, String actor) {
    KeyProviders providers = keyring.providers();
    KeyProvider provider =
        providers
            .named(providerName)
            .orElseThrow(() ->
                new RequestException(
                    Reason.INVALID,
                    "The provider must be one that the service is configured with: %s."
                        .formatted(providers.names())));
    change(current -> provider, false, Act.by(actor, "master-key.move"));
  }

  private void change(Function<Generation, KeyProvider> destination, boolean fresh, Act act) {
    try (Sessions.Session session = sessions.open()) {
      JdbcClient jdbc = session.jdbc();
      if (!Locks.awaitMasterKeyChange(jdbc)) {
        throw new RequestException(
            Reason.CONFLICT, "Another change of the master key is under way.");
      }
      dropProposal(jdbc);
      Generations before = Generations.read(jdbc);
      keyring.load(before);
      KeyProvider.Choice choice =
          new KeyProvider.Choice(fresh, before.all().stream().map(Generation::sealed).toList());
      NewKey made = NewKey.make(destination.apply(before.current()), choice);
      Generation proposed = Generations.add(jdbc, Generation.State.PROPOSED, made);
      try {
        keyring.openAfresh(proposed);
        Replicas.awaitConsent(jdbc, proposed, replicaPatience);
      } catch (KeyProviderException | RequestException e) {
        dropProposal(jdbc);
        throw e;
      }
      activate(session, before, proposed, act);
      log.info(
          "The master key is now {}, with the provider {}",
          proposed.sealed().fingerprint().brief(),
          proposed.provider());
      finish(session);
    }
  }

  private void activate(
      Sessions.Session session, Generations before, Generation proposed, Act act) {
    JdbcClient jdbc = session.jdbc();
    session.inTransaction(transaction -> {
      // The lock rules this out, unless a pooler shares sessions. To commit would lose every key.
      if (!keyring.makeCurrent(jdbc, before, proposed)) {
        throw new RequestException(
            Reason.UNAVAILABLE,
            "Nothing was changed, since the new master key was withdrawn; try again later.");
      }
      jdbc.sql("DELETE FROM master_key_answers").update();
      Replicas.wake(jdbc);
      new AuditLog(jdbc)
          .record(
              act.with("provider", proposed.provider())
                  .with("fingerprint", proposed.sealed().fingerprint().brief()));
      return true;
    });
  }

  /** The change has been made, so nothing here may report that it failed. */
  private void finish(Sessions.Session session) {
    try {
      tidy(keyring.providers(), Generations.read(session.jdbc()));
      new Rewrap(session, keyring).runFor(REWRAP_BEFORE_REPLY);
    } catch (DataAccessException | TransactionException e) {
      log.warn(
          "Rewrapping goes on in the background, after: {}",
          NestedExceptionUtils.getMostSpecificCause(e).getMessage());
    }
  }

  /** The caller holds the lock on changes, so nobody is still waiting for this proposal. */
  static void dropProposal(JdbcClient jdbc) {
    jdbc.sql("DELETE FROM master_key_answers").update();
    jdbc.sql("DELETE FROM master_keys WHERE state = 'proposed'").update();
  }

  /** A key file that cannot be changed still works, so that is only worth a warning. */
  static void tidy(KeyProviders providers, Generations generations) {
    List<Generation> former = generations.former();
    if (former.isEmpty()) {
      return;
    }
    Generation current = generations.current();
    Set<Fingerprint> fingerprints =
        former.stream().map(each -> each.sealed().fingerprint()).collect(Collectors.toSet());
    try {
      for (KeyProvider provider : providers.all()) {
        if (generations.all().stream().anyMatch(each -> each.provider().equals(provider.name()))) {
          provider.tidy(current.sealed().fingerprint(), fingerprints);
        }
      }
    } catch (KeyProviderException e) {
      log.warn("A former master key was left where it is. {}", e.sentence());
    }
  }
}
