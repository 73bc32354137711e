package io.sealgate.metadata.deployment;

import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Unpooled;
import io.sealgate.metadata.errors.StartupException;
import io.sealgate.metadata.keyproviders.KeyProviderException;
import io.sealgate.metadata.keyproviders.KeyProviders;
import io.sealgate.metadata.keyring.Generation;
import io.sealgate.metadata.keyring.Generations;
import io.sealgate.metadata.keyring.Keyring;
import io.sealgate.metadata.keyring.KeyringMasterKey;
import io.sealgate.metadata.keyring.NewKey;
import io.sealgate.metadata.keys.MasterKey;
import io.sealgate.metadata.keys.MasterKey.Purpose;
import io.sealgate.metadata.timeline.Incarnations;
import io.sealgate.metadata.users.AccessKeys;
import io.sealgate.metadata.users.BuiltInAdministrator;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.UUID;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Opens the deployment that a database holds, or makes one in an empty database. */
public final class DeploymentOpener {

  private final JdbcClient jdbc;
  private final Keyring keyring;
  private final MasterKey masterKey;

  private DeploymentOpener(Connection connection, KeyProviders providers) {
    this.jdbc = JdbcClient.create(new SingleConnectionDataSource(connection, true));
    this.keyring = new Keyring(providers);
    this.masterKey = new KeyringMasterKey(keyring, jdbc);
  }

  /** Waits for PostgreSQL, but not for a key provider. Several replicas may do this at once. */
  public static Deployment open(DataSource database, KeyProviders providers) {
    try {
      providers.checkFiles();
      return openChecked(database, providers);
    } catch (KeyProviderException e) {
      throw new StartupException(e.sentence(), e);
    }
  }

  private static Deployment openChecked(DataSource database, KeyProviders providers) {
    try (Connection connection = Unpooled.await(database)) {
      DeploymentOpener opener = new DeploymentOpener(connection, providers);
      Locks.holdStartup(opener.jdbc);
      Schema schema = Schema.of(database);
      // Before the migration, so that a wrong key or an absent provider changes nothing.
      NewKey first = opener.openMasterKey() ? null : opener.keyring.makeFirst();
      schema.migrate();
      connection.setAutoCommit(false);
      if (first != null) {
        opener.create(first);
      }
      Deployment deployment = opener.load();
      connection.commit();
      return deployment;
    } catch (SQLException e) {
      throw new StartupException("PostgreSQL cannot be used: " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new StartupException("The wait for PostgreSQL was interrupted.", e);
    }
  }

  /**
   * Whether a master key has ever sealed anything here. Waits for PostgreSQL, and changes nothing.
   */
  public static boolean exists(DataSource database) throws SQLException, InterruptedException {
    try (Connection connection = Unpooled.await(database)) {
      JdbcClient jdbc = JdbcClient.create(new SingleConnectionDataSource(connection, true));
      return hasSchema(jdbc) && !Generations.read(jdbc).all().isEmpty();
    }
  }

  private static boolean hasSchema(JdbcClient jdbc) {
    return jdbc.sql("SELECT to_regclass('master_keys') IS NOT NULL").query(Boolean.class).single();
  }

  /** False if the database holds no deployment yet. */
  private boolean openMasterKey() {
    if (!hasSchema(jdbc)) {
      return false;
    }
    Generations generations = Generations.read(jdbc);
    while (!generations.all().isEmpty()) {
      try {
        keyring.load(generations);
        return true;
      } catch (KeyProviderException e) {
        // A running replica may have replaced the key, and put it aside, since it was looked up.
        int tried = generations.current().number();
        generations = Generations.read(jdbc);
        if (generations.current().number() == tried) {
          throw e;
        }
      }
    }
    return false;
  }

  private void create(NewKey first) {
    // Through the provider, so that nothing is ever wrapped by a key that would not open again.
    keyring.open(Generations.add(jdbc, Generation.State.CURRENT, first));
    UUID id = UUID.randomUUID();
    jdbc.sql("SET LOCAL synchronous_commit = on").update();
    BuiltInAdministrator administrator = BuiltInAdministrator.create(jdbc, masterKey);
    jdbc.sql(
            """
            INSERT INTO deployment
              (id, admin_access_key_id, wrapped_admin_token)
            VALUES (?, ?, ?)
            """)
        .params(
            id,
            administrator.accessKey().id(),
            masterKey.wrap(Purpose.ADMIN_TOKEN, id.toString(), administrator.token()))
        .update();
    Incarnations.begin(jdbc, Incarnations.Cause.CREATED, 0, 0);
  }

  private Deployment load() {
    AccessKeys accessKeys = new AccessKeys(jdbc, masterKey);
    return jdbc.sql("SELECT * FROM deployment")
        .query((row, index) -> {
          String id = row.getString("id");
          return new Deployment(
              UUID.fromString(id),
              keyring,
              accessKeys.find(row.getString("admin_access_key_id")).orElseThrow(),
              masterKey.unwrap(Purpose.ADMIN_TOKEN, id, row.getBytes("wrapped_admin_token")));
        })
        .single();
  }
}
