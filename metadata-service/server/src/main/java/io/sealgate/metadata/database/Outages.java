package io.sealgate.metadata.database;

import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;

/** Tells a PostgreSQL that is away, stalled or full from a fault in this program. */
@Component
public final class Outages {
  public static final String SENTENCE = "PostgreSQL is not available; try again shortly.";

  private static final Logger log = LoggerFactory.getLogger(Outages.class);
  private static final Duration LOG_INTERVAL = Duration.ofSeconds(30);

  /**
   * SQLSTATEs of: a lost connection, a read-only server, a transaction that idled or was rolled
   * back, a lack of resources, a lock not had in time, a timeout or shutdown, and an I/O error.
   */
  private static final Pattern PASSING = Pattern.compile("(08|25006|25P03|40|53|55P03|57|58).*");

  /** Not reachable, lost, out of connections, or starting or stopping. */
  private static final Pattern NOT_YET = Pattern.compile("0800[16]|53300|57P0[123]");

  private final AtomicLong nextLogNanos = new AtomicLong(System.nanoTime());

  /** False for what waiting will not cure, such as a wrong password. */
  public static boolean mayConnectLater(SQLException failure) {
    return NOT_YET.matcher(String.valueOf(failure.getSQLState())).matches();
  }

  /** Whether a retry may succeed. Logs such failures, but only one in each interval. */
  public boolean explain(Throwable failure) {
    if (!isOutage(failure)) {
      return false;
    }
    long now = System.nanoTime();
    long due = nextLogNanos.get();
    if (now - due >= 0 && nextLogNanos.compareAndSet(due, now + LOG_INTERVAL.toNanos())) {
      log.warn(
          "PostgreSQL is not available: {}",
          NestedExceptionUtils.getMostSpecificCause(failure).getMessage());
    }
    return true;
  }

  private static boolean isOutage(Throwable failure) {
    return failure instanceof CannotGetJdbcConnectionException
        || failure instanceof TransactionException
        || PASSING.matcher(sqlState(failure)).matches();
  }

  /** Whether a statement took too long, which it may well do again. */
  public static boolean isTimeout(Throwable failure) {
    return sqlState(failure).equals("57014");
  }

  /** Empty if the failure did not come from the driver. */
  static String sqlState(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SQLException sql && sql.getSQLState() != null) {
        return sql.getSQLState();
      }
    }
    return "";
  }
}
