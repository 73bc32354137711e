package io.sealgate.metadata.statistics;

import io.sealgate.metadata.database.Outages;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.gateways.Reporters;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Thins the history, and notes in it what volumes hold after they were written to. It has a thread
 * of its own, since measuring an object volume reads all its rows.
 */
@Component
final class HistoryUpkeep implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(HistoryUpkeep.class);
  private static final Duration PAUSE = Duration.ofSeconds(10);
  private static final int VOLUMES_PER_ROUND = 16;

  /** Measuring rests this many times as long as it took. */
  private static final int REST = 200;

  private static final String CLAIM =
      """
      UPDATE workload_totals SET unmeasured_since = NULL WHERE volume_id = ANY (ARRAY (
        SELECT volume_id FROM workload_totals WHERE unmeasured_since IS NOT NULL
        ORDER BY unmeasured_since LIMIT ? FOR UPDATE SKIP LOCKED))
      RETURNING volume_id
      """;

  private static final String NOTE =
      """
      UPDATE workload_periods
      SET logical_bytes = :logical, integrity_bytes = :integrity,
          counter_intervals = :intervals::bigint
      WHERE volume_id = :volume AND start_epoch_seconds = (
        SELECT max(start_epoch_seconds) FROM workload_periods WHERE volume_id = :volume)
      """;

  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final Outages outages;
  private final Thinning thinning;
  private final Reporters reporters;
  private final WorkloadRows rows;
  private final VolumeHoldings holdings;
  private final Thread thread;

  HistoryUpkeep(
      JdbcClient jdbc,
      Transactions transactions,
      Outages outages,
      Thinning thinning,
      Reporters reporters,
      WorkloadRows rows,
      VolumeHoldings holdings) {
    this.jdbc = jdbc;
    this.transactions = transactions;
    this.outages = outages;
    this.thinning = thinning;
    this.reporters = reporters;
    this.rows = rows;
    this.holdings = holdings;
    this.thread = Thread.ofPlatform().name("history-upkeep").daemon().unstarted(this::repeat);
    thread.start();
  }

  private void repeat() {
    long restUntilNanos = System.nanoTime();
    try {
      while (true) {
        Thread.sleep(PAUSE);
        attempt(thinning::doSome);
        attempt(reporters::forgetOld);
        long startNanos = System.nanoTime();
        if (startNanos - restUntilNanos >= 0) {
          attempt(this::noteHoldings);
          restUntilNanos = startNanos + REST * (System.nanoTime() - startNanos);
        }
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  private void attempt(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException e) {
      if (!thread.isInterrupted() && !outages.explain(e)) {
        log.error("The upkeep of the statistics failed", e);
      }
    }
  }

  void noteHoldings() {
    for (long volumeId :
        jdbc.sql(CLAIM).param(VOLUMES_PER_ROUND).query((row, index) -> row.getLong(1)).list()) {
      Optional<Holdings> measured = holdings.measure(volumeId);
      measured.ifPresent(held -> transactions.perform(() -> note(volumeId, held)));
    }
  }

  private void note(long volumeId, Holdings held) {
    rows.lock(List.of(volumeId));
    jdbc.sql(NOTE)
        .param("volume", volumeId)
        .param("logical", held.logicalBytes())
        .param("integrity", held.integrityBytes())
        .param("intervals", held.counterIntervals())
        .update();
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
