package io.sealgate.metadata.gateways;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.postgresql.PGConnection;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Wakes the gateways that wait at any replica, through PostgreSQL's NOTIFY. It only saves time: a
 * ring may be lost, so those who wait look again when their wait is over.
 */
@Component
final class Doorbell implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(Doorbell.class);
  private static final String CHANNEL = "sync_calls";
  private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
  private static final int PROBE_MILLIS = 10_000;

  /** The first ring after it was asked for. */
  record Ring(CountDownLatch heard) {
    void awaitFor(Duration patience) {
      try {
        boolean unused = heard.await(patience.toMillis(), TimeUnit.MILLISECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private final HikariDataSource pool;
  private final JdbcClient jdbc;
  private final AtomicReference<Ring> next = new AtomicReference<>(new Ring(new CountDownLatch(1)));
  private final Thread listener;

  Doorbell(HikariDataSource pool, JdbcClient jdbc) {
    this.pool = pool;
    this.jdbc = jdbc;
    this.listener = Thread.ofPlatform().name("doorbell").daemon().unstarted(this::keepListening);
    listener.start();
  }

  void ring() {
    jdbc.sql("NOTIFY " + CHANNEL).update();
  }

  Ring nextRing() {
    return requireNonNull(next.get());
  }

  private void wakeAll() {
    next.getAndSet(new Ring(new CountDownLatch(1))).heard().countDown();
  }

  private void keepListening() {
    try {
      while (true) {
        try {
          listen();
        } catch (SQLException e) {
          log.debug("Not listening for now", e);
        }
        Thread.sleep(RETRY_PAUSE);
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  private void listen() throws SQLException {
    Connection connection = pool.getConnection();
    try (Statement statement = connection.createStatement()) {
      PGConnection postgres = connection.unwrap(PGConnection.class);
      statement.execute("LISTEN " + CHANNEL);
      // For any ring that came while nobody listened.
      wakeAll();
      while (!Thread.currentThread().isInterrupted()) {
        if (postgres.getNotifications(PROBE_MILLIS).length > 0) {
          wakeAll();
        } else {
          statement.execute("SELECT");
        }
      }
    } finally {
      // Back in the pool, it would gather notifications that nobody takes.
      pool.evictConnection(connection);
    }
  }

  /** The pool, which closes next, cuts the connection. */
  @Override
  public void close() {
    listener.interrupt();
  }
}
