package io.sealgate.metadata.gateways;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** A barrier across all gateways, whichever replica each talks to. */
@Component
public final class GatewaySync {
  private enum Answers {
    ALL_DONE,
    SOME_BUSY,
    SOME_SILENT
  }

  private static final Logger log = LoggerFactory.getLogger(GatewaySync.class);
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final Duration PATIENCE_WITH_WRITES = Duration.ofSeconds(30);
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(5);

  /** How long a gateway may act on a credential without asking again. */
  public static final Duration CREDENTIAL_LEASE = Duration.ofSeconds(5);

  /** With 5% for a gateway whose clock runs slow. */
  private static final Duration LEASE_AND_MARGIN = CREDENTIAL_LEASE.multipliedBy(21).dividedBy(20);

  // As for writers, a minute of silence is taken for death.
  private static final String CALL =
      """
      INSERT INTO sync_calls (reporter, volume_id)
      SELECT id, ?::bigint FROM reporters
      WHERE NOT stopped AND last_heard_at > now() - interval '1 minute'
      RETURNING id
      """;

  private static final String ANY_AWAITED =
      """
      SELECT EXISTS (
        SELECT FROM sync_calls c JOIN reporters r ON r.id = c.reporter
        WHERE c.id = ANY (?::bigint[]) AND caught_up IS NULL AND NOT stopped AND NOT missed_call)
      """;

  // A row that is locked belongs to a gateway that is being heard from.
  private static final String WITHDRAW =
      """
      WITH withdrawn AS (DELETE FROM sync_calls WHERE id = ANY (?::bigint[]) RETURNING *),
      missed AS (
        UPDATE reporters SET missed_call = true WHERE id = ANY (ARRAY (
          SELECT id FROM reporters
          WHERE id = ANY (ARRAY (SELECT reporter FROM withdrawn WHERE caught_up IS NULL))
            AND last_heard_at < now() - interval '3 seconds' AND NOT missed_call
          FOR UPDATE SKIP LOCKED)))
      SELECT count(*) FILTER (WHERE coalesce(caught_up, stopped)), count(*) FILTER (WHERE NOT caught_up)
      FROM withdrawn JOIN reporters r ON r.id = reporter
      """;

  private final JdbcClient jdbc;
  private final Doorbell doorbell;

  GatewaySync(JdbcClient jdbc, Doorbell doorbell) {
    this.jdbc = jdbc;
    this.doorbell = doorbell;
  }

  /**
   * Waits until every live gateway has taken up the volume's present settings, has settled it if it
   * is attached there, and has reported all that it acknowledged before this call. Call it outside
   * any transaction.
   *
   * @return false if some gateway did not, within five seconds. A gateway that died is waited for
   *     once; until it has been silent for a minute, later calls return false without that wait.
   */
  public boolean await(long volumeId) {
    return call(volumeId) == Answers.ALL_DONE;
  }

  /**
   * Returns once each gateway has the volume's present settings, or knows that its own are too old.
   */
  public void awaitOrOutlast(long volumeId) {
    long startNanos = System.nanoTime();
    if (!await(volumeId)) {
      outlastLeases(startNanos);
    }
  }

  /**
   * Returns once no gateway acts on a credential that predates this call: each has said so, or its
   * credentials' leases have run out. Call it after the change has been committed.
   *
   * @return false if, half a minute later, a gateway is still at a write that one of them allowed
   */
  public boolean dropCredentials() {
    long startNanos = System.nanoTime();
    Answers answers = Answers.SOME_SILENT;
    try {
      do {
        answers = call(null);
      } while (answers == Answers.SOME_BUSY
          && System.nanoTime() - startNanos < PATIENCE_WITH_WRITES.toNanos());
    } catch (DataAccessException e) {
      log.warn(
          "Gateways could not be called on, so their leases are waited out: {}", e.getMessage());
    }
    if (answers != Answers.ALL_DONE) {
      outlastLeases(startNanos);
    }
    return answers != Answers.SOME_BUSY;
  }

  private static void outlastLeases(long startNanos) {
    Uninterruptibles.sleepUninterruptibly(
        LEASE_AND_MARGIN.minusNanos(System.nanoTime() - startNanos));
  }

  private Answers call(@Nullable Long volumeId) {
    long[] calls =
        jdbc.sql(CALL).param(volumeId).query((row, index) -> row.getLong(1)).list().stream()
            .mapToLong(Long::longValue)
            .toArray();
    if (calls.length == 0) {
      return Answers.ALL_DONE;
    }
    doorbell.ring();
    long startNanos = System.nanoTime();
    for (Duration waited = Duration.ZERO;
        waited.compareTo(PATIENCE) < 0 && isAnyAwaited(calls);
        waited = Duration.ofNanos(System.nanoTime() - startNanos)) {
      Uninterruptibles.sleepUninterruptibly(SHORTEST_PAUSE.plus(waited.dividedBy(8)));
    }
    return jdbc.sql(WITHDRAW)
        .param(calls)
        .query((row, index) -> {
          if (row.getLong(1) == calls.length) {
            return Answers.ALL_DONE;
          }
          return row.getLong(2) > 0 ? Answers.SOME_BUSY : Answers.SOME_SILENT;
        })
        .single();
  }

  private boolean isAnyAwaited(long[] calls) {
    return jdbc.sql(ANY_AWAITED).param(calls).query(Boolean.class).single();
  }
}
