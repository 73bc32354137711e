package io.sealgate.metadata.rotation;

import com.google.protobuf.ByteString;
import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Sessions;
import io.sealgate.metadata.keyproviders.KeyProviderException;
import io.sealgate.metadata.keyring.Generation;
import io.sealgate.metadata.keyring.Generations;
import io.sealgate.metadata.keyring.Keyring;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;

/** One replica's part in changes of the master key, whoever began them. For one thread. */
final class KeyUpkeep {
  private static final Logger log = LoggerFactory.getLogger(KeyUpkeep.class);

  /** Shorter than a new change waits for the lock. */
  private static final Duration REWRAP_PER_ROUND = Duration.ofSeconds(2);

  private final Sessions.Session session;
  private final JdbcClient jdbc;
  private final Keyring keyring;
  private ByteString answered = ByteString.EMPTY;
  private ByteString tidied = ByteString.EMPTY;
  private Set<WrappedColumn> reportedDamage = Set.of();

  KeyUpkeep(Sessions.Session session, Keyring keyring) {
    this.session = session;
    this.jdbc = session.jdbc();
    this.keyring = keyring;
  }

  /** Writes nothing unless a change is under way or unfinished. */
  void doRound() {
    Generations generations = Generations.read(jdbc);
    List<Generation> proposed = generations.in(Generation.State.PROPOSED);
    proposed.forEach(this::answer);
    // First, so that a replica which lacks the new key does not put aside the one that it has.
    ByteString current = keyring.load(generations).id();
    if (!current.equals(tidied)) {
      MasterKeyChanges.tidy(keyring.providers(), generations);
      tidied = current;
    }
    boolean unfinished =
        !proposed.isEmpty() || !generations.in(Generation.State.DRAINING).isEmpty();
    if (unfinished && Locks.tryHoldMasterKeyChange(jdbc)) {
      try {
        MasterKeyChanges.dropProposal(jdbc);
        rewrap();
      } finally {
        Locks.releaseMasterKeyChange(jdbc);
      }
    }
  }

  private void answer(Generation proposed) {
    if (proposed.catalogKeyId().equals(answered)) {
      return;
    }
    KeyProviderException problem = null;
    try {
      keyring.open(proposed);
    } catch (KeyProviderException e) {
      problem = e;
    }
    Replicas.answer(jdbc, proposed, problem);
    answered = proposed.catalogKeyId();
  }

  private void rewrap() {
    Rewrap rewrap = new Rewrap(session, keyring);
    rewrap.runFor(REWRAP_PER_ROUND);
    if (!reportedDamage.containsAll(rewrap.damagedColumns())) {
      reportedDamage = rewrap.damagedColumns();
      log.error("Damaged secrets in {} cannot be wrapped under the new master key", reportedDamage);
    }
  }
}
