package io.sealgate.metadata.database;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs work in a READ COMMITTED transaction, in which each statement takes its own snapshot. */
@Component
public final class Transactions {
  private static final String DEADLOCK_DETECTED = "40P01";
  private static final int MAX_ATTEMPTS = 3;
  private static final Duration SCAN_TIMEOUT = Duration.ofMinutes(2);

  private final TransactionTemplate template;
  private final JdbcTemplate jdbc;

  Transactions(TransactionTemplate template, JdbcTemplate jdbc) {
    this.template = template;
    this.jdbc = jdbc;
  }

  /** Whether work that is run now would join this thread's transaction. */
  public static boolean isOpen() {
    return TransactionSynchronizationManager.isActualTransactionActive();
  }

  /** The work may run again after a deadlock, so it must keep no state outside the database. */
  public <T> T run(Supplier<T> work) {
    for (int attempt = 1; ; attempt++) {
      try {
        return requireNonNull(template.execute(status -> work.get()));
      } catch (DataAccessException e) {
        if (attempt == MAX_ATTEMPTS || !Outages.sqlState(e).equals(DEADLOCK_DETECTED)) {
          throw e;
        }
      }
    }
  }

  /** As {@link #run}, for work without a result. */
  public void perform(Runnable work) {
    run(() -> {
      work.run();
      return true;
    });
  }

  /** For work that reads a whole volume: lifts the short timeouts and frees the planner. */
  public <T> T scan(Supplier<T> work) {
    return run(() -> {
      jdbc.execute(
          """
          SET LOCAL statement_timeout = %d; SET LOCAL plan_cache_mode = force_custom_plan;
          SET LOCAL enable_seqscan = on; SET LOCAL enable_bitmapscan = on
          """
              .formatted(SCAN_TIMEOUT.toMillis()));
      // The pool restores the usual timeout when it takes the connection back.
      jdbc.execute(
          (ConnectionCallback<Boolean>)
              connection -> {
                connection.setNetworkTimeout(Runnable::run, (int) SCAN_TIMEOUT.toMillis());
                return true;
              });
      return work.get();
    });
  }
}
