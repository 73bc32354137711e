package io.sealgate.metadata.statistics;

import io.sealgate.metadata.database.Transactions;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Merges old periods into longer ones, and forgets the oldest. Replicas may run it side by side.
 */
@Component
final class Thinning {
  private static final int MERGES_PER_CALL = 200;

  private static final String DUE =
      """
      SELECT volume_id, start_epoch_seconds FROM workload_periods
      WHERE seconds = ? AND start_epoch_seconds < ? ORDER BY start_epoch_seconds LIMIT 1
      """;

  // Takes the longer period too, if a clock that was set back has made it already.
  private static final String TAKE =
      """
      WITH taken AS (
        DELETE FROM workload_periods
        WHERE volume_id = :volume AND start_epoch_seconds >= :start
          AND start_epoch_seconds + seconds <= :start + :seconds
          AND start_epoch_seconds < :start + :seconds
        RETURNING *)
      SELECT * FROM taken ORDER BY start_epoch_seconds
      """;

  private static final String PUT =
      """
      INSERT INTO workload_periods (volume_id, start_epoch_seconds, seconds, workload,
                                    logical_bytes, integrity_bytes, counter_intervals)
      VALUES (?, ?, ?, ?, ?::bigint, ?::bigint, ?::bigint)
      """;

  private static final String FORGET =
      """
      DELETE FROM workload_periods WHERE ctid = ANY (ARRAY (
        SELECT ctid FROM workload_periods WHERE seconds = ? AND start_epoch_seconds < ?
        LIMIT 1000 FOR UPDATE SKIP LOCKED))
      """;

  private record Due(long volumeId, long startEpochSeconds) {}

  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final WorkloadRows rows;
  private final WorkloadHistory history;

  Thinning(JdbcClient jdbc, Transactions transactions, WorkloadRows rows, WorkloadHistory history) {
    this.jdbc = jdbc;
    this.transactions = transactions;
    this.rows = rows;
    this.history = history;
  }

  /** Writes nothing if nothing is due. */
  void doSome() {
    long now = history.nowEpochSeconds();
    for (int i = 1; i < Resolution.ALL.size(); i++) {
      Resolution fine = Resolution.ALL.get(i - 1);
      Resolution coarse = Resolution.ALL.get(i);
      long before = coarse.startOf(now - fine.kept().toSeconds());
      int merges = 0;
      while (merges < MERGES_PER_CALL && mergeOldest(fine, coarse, before)) {
        merges++;
      }
    }
    Resolution last = Resolution.COARSEST;
    jdbc.sql(FORGET).params(last.seconds(), last.startOf(now - last.kept().toSeconds())).update();
  }

  private boolean mergeOldest(Resolution fine, Resolution coarse, long beforeEpochSeconds) {
    List<Due> oldest =
        jdbc.sql(DUE)
            .params(fine.seconds(), beforeEpochSeconds)
            .query((row, index) -> new Due(row.getLong(1), coarse.startOf(row.getLong(2))))
            .list();
    oldest.forEach(due -> transactions.perform(() -> merge(due, coarse)));
    return !oldest.isEmpty();
  }

  private void merge(Due due, Resolution into) {
    if (rows.lock(List.of(due.volumeId())).isEmpty()) {
      return;
    }
    Period merged =
        jdbc
            .sql(TAKE)
            .param("volume", due.volumeId())
            .param("start", due.startEpochSeconds())
            .param("seconds", into.seconds())
            .query((row, index) -> Period.read(row))
            .list()
            .stream()
            .reduce(Period.empty(due.startEpochSeconds()), Period::followedBy);
    Period.Held held = merged.held();
    jdbc.sql(PUT)
        .params(due.volumeId(), due.startEpochSeconds(), into.seconds())
        .param(merged.workload().toByteArray())
        .param(held == null ? null : held.logicalBytes())
        .param(held == null ? null : held.integrityBytes())
        .param(held == null ? null : held.counterIntervals())
        .update();
  }
}
