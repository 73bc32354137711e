package io.sealgate.metadata.deployment;

import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Outages;
import io.sealgate.metadata.errors.StartupException;
import io.sealgate.metadata.keys.MasterKey;
import io.sealgate.metadata.keys.MasterKey.Purpose;
import io.sealgate.metadata.keys.MasterKeyFile;
import io.sealgate.metadata.keys.Randomness;
import io.sealgate.metadata.keys.Secret;
import io.sealgate.metadata.users.AccessKey;
import io.sealgate.metadata.users.AccessKeys;
import io.sealgate.metadata.users.ApiTokens;
import io.sealgate.metadata.users.Users;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Opens the deployment that a database holds, or makes one in an empty database. */
public final class DeploymentOpener {
  private static final Logger log = LoggerFactory.getLogger(DeploymentOpener.class);
  private static final String ADMINISTRATOR = "admin";
  private static final Duration RETRY_PAUSE = Duration.ofMillis(100);

  private final JdbcClient jdbc;
  private final Path masterKeyFile;

  private DeploymentOpener(Connection connection, Path masterKeyFile) {
    this.jdbc = JdbcClient.create(new SingleConnectionDataSource(connection, true));
    this.masterKeyFile = masterKeyFile;
  }

  /** Waits for PostgreSQL. Several replicas may do this at once. */
  public static Deployment open(DataSource database, Path masterKeyFile) {
    Optional<MasterKey> offered = MasterKeyFile.read(masterKeyFile);
    try (Connection connection = awaitConnection(database)) {
      DeploymentOpener opener = new DeploymentOpener(connection, masterKeyFile);
      Locks.holdStartup(opener.jdbc);
      // Before the migration, so that a start with the wrong key changes nothing.
      Optional<MasterKey> verified =
          opener.recordedFingerprint().map(fingerprint -> opener.verify(offered, fingerprint));
      Schema.migrate(database);
      connection.setAutoCommit(false);
      Deployment deployment = opener.load(verified.orElseGet(opener::create));
      connection.commit();
      return deployment;
    } catch (SQLException e) {
      throw new StartupException("PostgreSQL cannot be used: " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new StartupException("The wait for PostgreSQL was interrupted.", e);
    }
  }

  private static Connection awaitConnection(DataSource database)
      throws SQLException, InterruptedException {
    for (boolean first = true; ; first = false) {
      try {
        return database.getConnection();
      } catch (SQLException e) {
        if (!Outages.mayConnectLater(e)) {
          throw e;
        }
        if (first) {
          log.info("Waiting for PostgreSQL: {}", e.getMessage());
        }
        Thread.sleep(RETRY_PAUSE);
      }
    }
  }

  private Optional<byte[]> recordedFingerprint() {
    if (jdbc.sql("SELECT to_regclass('deployment') IS NULL").query(Boolean.class).single()) {
      return Optional.empty();
    }
    return jdbc.sql("SELECT master_key_fingerprint FROM deployment")
        .query((row, index) -> row.getBytes(1))
        .optional();
  }

  private MasterKey verify(Optional<MasterKey> offered, byte[] fingerprint) {
    // A replica that held the lock before this one may have made the file meanwhile.
    Optional<MasterKey> key = offered.or(() -> MasterKeyFile.read(masterKeyFile));
    if (key.isEmpty()) {
      throw new StartupException(
          "The master key file %s is missing, and this deployment cannot be opened without it."
              .formatted(masterKeyFile));
    }
    if (!MessageDigest.isEqual(key.get().fingerprint(), fingerprint)) {
      throw new StartupException(
          "The master key in %s is not the one that this deployment was made with."
              .formatted(masterKeyFile));
    }
    return key.get();
  }

  private MasterKey create() {
    MasterKey masterKey = MasterKeyFile.readOrCreate(masterKeyFile);
    UUID id = UUID.randomUUID();
    jdbc.sql("SET LOCAL synchronous_commit = on").update();
    new Users(jdbc).createAdministrator(ADMINISTRATOR);
    AccessKey accessKey = new AccessKeys(jdbc, masterKey).create(ADMINISTRATOR);
    Secret token = new ApiTokens(jdbc).create(ADMINISTRATOR);
    jdbc.sql(
            """
            INSERT INTO deployment
              (id, blob_prefix, master_key_fingerprint, admin_access_key_id, wrapped_admin_token)
            VALUES (?, ?, ?, ?, ?)
            """)
        .params(
            id,
            Randomness.number(),
            masterKey.fingerprint(),
            accessKey.id(),
            masterKey.wrap(Purpose.ADMIN_TOKEN, id.toString(), token))
        .update();
    return masterKey;
  }

  private Deployment load(MasterKey masterKey) {
    AccessKeys accessKeys = new AccessKeys(jdbc, masterKey);
    return jdbc.sql("SELECT * FROM deployment")
        .query((row, index) -> {
          String id = row.getString("id");
          return new Deployment(
              UUID.fromString(id),
              row.getLong("blob_prefix"),
              masterKey,
              accessKeys.find(row.getString("admin_access_key_id")).orElseThrow(),
              masterKey.unwrap(Purpose.ADMIN_TOKEN, id, row.getBytes("wrapped_admin_token")));
        })
        .single();
  }
}
