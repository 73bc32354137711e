package io.sealgate.metadata.database;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.function.Function;
import javax.sql.DataSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionTemplate;

/** Opens connections outside the pool, for work that holds a lock across transactions. */
public record Sessions(DataSource unpooled) {
  private static final Duration NETWORK_TIMEOUT = Duration.ofSeconds(90);

  // The idle timeout takes its locks from a replica that has stalled, or whose machine is gone.
  private static final String SETTINGS =
      """
      SELECT set_config('synchronous_commit', 'on', false)
        WHERE current_setting('synchronous_commit') <> 'remote_apply';
      SET default_transaction_isolation = 'read committed';
      SET statement_timeout = '60s';
      SET lock_timeout = '5s';
      SET idle_in_transaction_session_timeout = '15s';
      SET idle_session_timeout = '90s'
      """;

  /** One connection, for one thread. Closing it gives up its locks. */
  public static final class Session implements AutoCloseable {
    private final Connection connection;
    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;

    private Session(Connection connection) {
      DataSource single = new SingleConnectionDataSource(connection, true);
      this.connection = connection;
      this.jdbc = JdbcClient.create(single);
      this.transactions = new TransactionTemplate(new DataSourceTransactionManager(single));
    }

    public JdbcClient jdbc() {
      return jdbc;
    }

    public CopyManager copying() throws SQLException {
      return connection.unwrap(PGConnection.class).getCopyAPI();
    }

    public <T> T inTransaction(Function<TransactionStatus, T> work) {
      return requireNonNull(transactions.execute(work::apply));
    }

    /** Returns at the next NOTIFY of a channel that it listens to, or after the limit. */
    public void awaitNotification(Duration limit) {
      try {
        connection.unwrap(PGConnection.class).getNotifications((int) limit.toMillis());
      } catch (SQLException e) {
        throw new CannotGetJdbcConnectionException("The connection was lost", e);
      }
    }

    /** Any thread may call this, and it ends a wait. */
    @Override
    public void close() {
      try {
        connection.abort(Runnable::run);
      } catch (SQLException e) {
        throw new IllegalStateException("the driver refused to end a connection", e);
      }
    }
  }

  /** For reading or loading a whole catalog, which no timeout fits. */
  public Session openForLongWork() {
    return open(
        SETTINGS
            + "; SET statement_timeout = 0; SET idle_session_timeout = 0; SET idle_in_transaction_session_timeout = 0",
        Duration.ZERO);
  }

  public Session open() {
    return open(SETTINGS, NETWORK_TIMEOUT);
  }

  private Session open(String statements, Duration networkTimeout) {
    try {
      Connection connection = unpooled.getConnection();
      try (Statement settings = connection.createStatement()) {
        connection.setNetworkTimeout(Runnable::run, (int) networkTimeout.toMillis());
        settings.execute(statements);
      } catch (SQLException e) {
        connection.close();
        throw e;
      }
      return new Session(connection);
    } catch (SQLException e) {
      throw new CannotGetJdbcConnectionException("PostgreSQL cannot be reached", e);
    }
  }
}
