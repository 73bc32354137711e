package io.sealgate.metadata.recovery;

import static java.util.Objects.requireNonNull;

import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.audit.AuditLog;
import io.sealgate.metadata.checkpoints.CatalogDump;
import io.sealgate.metadata.checkpoints.CheckpointKey;
import io.sealgate.metadata.checkpoints.PieceReader;
import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Sessions;
import io.sealgate.metadata.deployment.DeploymentOpener;
import io.sealgate.metadata.deployment.Schema;
import io.sealgate.metadata.errors.StartupException;
import io.sealgate.metadata.keyproviders.KeyProvider;
import io.sealgate.metadata.keyproviders.KeyProviderException;
import io.sealgate.metadata.keyproviders.KeyProviders;
import io.sealgate.metadata.keyring.CatalogKey;
import io.sealgate.metadata.keyring.Generation;
import io.sealgate.metadata.keyring.Generations;
import io.sealgate.metadata.keyring.Keyring;
import io.sealgate.metadata.keyring.NewKey;
import io.sealgate.metadata.keys.Secret;
import io.sealgate.metadata.timeline.Incarnations;
import io.sealgate.metadata.timeline.Rollbacks;
import io.sealgate.sharing.checkpoint.CheckpointHead;
import io.sealgate.sharing.checkpoint.RecoveryOrder;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Fills an empty database from a checkpoint, and makes it a new incarnation. */
final class Restoration {
  private final RecoveryOrder order;
  private final CheckpointHead head;
  private final DataSource database;
  private final KeyProviders providers;

  Restoration(RecoveryOrder order, DataSource database) {
    this.order = order;
    this.head = order.head();
    this.database = database;
    this.providers =
        new KeyProviders(
            Path.of(order.masterKeyFile()),
            order.keyProvidersFile() == null ? null : Path.of(order.keyProvidersFile()),
            KeyProviders.DEFAULT);
  }

  KeyProviders providers() {
    return providers;
  }

  /** Returns sentences about what the operator should know. */
  List<String> run() throws IOException, SQLException, InterruptedException {
    CheckpointKey key =
        order.escrowedKey() == null
            ? CheckpointKey.openWithMasterKey(head, providers)
            : new CheckpointKey(Secret.of(Base64.getDecoder().decode(order.escrowedKey())));
    try (Sessions.Session session = new Sessions(database).openForLongWork()) {
      JdbcClient jdbc = session.jdbc();
      Locks.holdStartup(jdbc);
      Schema schema = Schema.of(database);
      if (DeploymentOpener.exists(database)) {
        throw new StartupException(
            "That database holds a deployment already; recover into an empty one.");
      }
      schema.migrateTo(head.schema());
      if (!Schema.versionOf(jdbc).equals(head.schema())) {
        throw new StartupException(
            "That database has later tables than the checkpoint; recover into an empty one.");
      }
      load(session, key);
      schema.migrate();
      List<String> warnings = session.inTransaction(transaction -> beginIncarnation(jdbc, key));
      jdbc.sql("ANALYZE").update();
      return warnings;
    }
  }

  private void load(Sessions.Session session, CheckpointKey key) throws IOException, SQLException {
    try (InputStream sealed =
        new BufferedInputStream(Files.newInputStream(Path.of(order.piecesFile())))) {
      session.jdbc().sql("BEGIN").update();
      CatalogDump.load(new PieceReader(sealed, head.pieces(), key), session);
      // Stopped here, the database would otherwise pass for the old incarnation.
      session
          .jdbc()
          .sql("UPDATE timeline SET rollback = ?, noticed_at = now()")
          .param(Rollbacks.RECOVERY_CUT_SHORT)
          .update();
      session.jdbc().sql("COMMIT").update();
    }
  }

  private List<String> beginIncarnation(JdbcClient jdbc, CheckpointKey key) {
    jdbc.sql("DELETE FROM master_keys WHERE state = 'proposed'").update();
    jdbc.sql("UPDATE volumes SET trace_id = DEFAULT, trace_salt = DEFAULT WHERE trace_id <> 0")
        .update();
    jdbc.sql("UPDATE rewrites SET claimed_until = DEFAULT").update();
    // Whoever recovers has the kit.
    jdbc.sql(
            "UPDATE checkpointing SET last_snapshot = last_begun, kit_saved_at = coalesce(kit_saved_at, now())")
        .update();
    int incarnation =
        Incarnations.begin(
            jdbc, Incarnations.Cause.RECOVERED, order.seenIncarnation(), order.seenCheckpoint());
    List<String> warnings = GivenBackends.keepOnly(jdbc, order.backends());
    if (order.escrowedKey() != null) {
      replaceMasterKey(jdbc, key.catalogKey(requireNonNull(head.escrow())));
    }
    new AuditLog(jdbc)
        .record(
            Act.by("", "deployment.recover")
                .with("checkpoint", head.number())
                .with("takenAt", head.takenAt())
                .with("with", order.escrowedKey() == null ? "master key" : "escrow shares")
                .with("incarnation", incarnation));
    return warnings;
  }

  /**
   * As a rotation would, since the lost key may have been found. The service does the rewrapping.
   */
  private void replaceMasterKey(JdbcClient jdbc, CatalogKey lost) {
    Keyring keyring = new Keyring(providers);
    Generations before = Generations.read(jdbc);
    keyring.loadWith(lost, before);
    KeyProvider.Choice choice =
        new KeyProvider.Choice(true, before.all().stream().map(Generation::sealed).toList());
    Generation proposed =
        Generations.add(
            jdbc,
            Generation.State.PROPOSED,
            NewKey.make(providers.named(KeyProviders.DEFAULT).orElseThrow(), choice));
    if (!keyring.makeCurrent(jdbc, before, proposed)) {
      throw KeyProviderException.damagedRecord();
    }
  }
}
