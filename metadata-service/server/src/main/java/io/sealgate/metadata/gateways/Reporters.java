package io.sealgate.metadata.gateways;

import io.sealgate.contract.SyncCall;
import io.sealgate.contract.WatchRequest;
import io.sealgate.contract.WorkloadReport;
import io.sealgate.metadata.database.Columns;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The gateways' end of {@link GatewaySync}: their signs of life, their calls and their answers. */
@Component
public final class Reporters {
  private static final Duration WATCH = Duration.ofSeconds(2);

  private static final String HEAR =
      """
      INSERT INTO reporters (id) VALUES (?)
      ON CONFLICT (id) DO UPDATE SET last_heard_at = now(), missed_call = false
      """;

  private static final String HEAR_IF_LONG_SILENT =
      """
      UPDATE reporters SET last_heard_at = now()
      WHERE id = ? AND last_heard_at < now() - interval '30 seconds'
      """;

  private static final String ACCEPT =
      """
      INSERT INTO reporters AS old (id, report_number, stopped) VALUES (?, ?, ?)
      ON CONFLICT (id) DO UPDATE SET last_heard_at = now(), missed_call = false,
        report_number = excluded.report_number, stopped = excluded.stopped
      WHERE old.report_number < excluded.report_number
      """;

  // The rows are locked upwards, as a withdrawal finds them.
  private static final String ANSWER =
      """
      UPDATE sync_calls SET caught_up = id = ANY (?::bigint[])
      WHERE id = ANY (ARRAY (
        SELECT id FROM sync_calls WHERE id = ANY (?::bigint[]) AND reporter = ?
        ORDER BY id FOR UPDATE))
      """;

  // A reporter's row is what refuses a repeated report, so it outlasts any likely outage.
  private static final String FORGET =
      """
      DELETE FROM sync_calls WHERE called_at < now() - interval '1 minute';
      DELETE FROM reporters WHERE last_heard_at < now() - interval '30 days'
      """;

  private final JdbcClient jdbc;
  private final Doorbell doorbell;

  Reporters(JdbcClient jdbc, Doorbell doorbell) {
    this.jdbc = jdbc;
    this.doorbell = doorbell;
  }

  /** Returns the unanswered calls, and waits a little if there is none. */
  public List<SyncCall> awaitCalls(WatchRequest request, BooleanSupplier cancelled) {
    jdbc.sql(HEAR).param(request.getReporter()).update();
    Doorbell.Ring ring = doorbell.nextRing();
    List<SyncCall> calls = unanswered(request.getReporter());
    if (!calls.isEmpty() || request.getWithoutWaiting()) {
      return calls;
    }
    ring.awaitFor(WATCH);
    return cancelled.getAsBoolean() ? List.of() : unanswered(request.getReporter());
  }

  /**
   * Belongs before a credential is read for a gateway, so that one that holds a credential is never
   * taken for dead. It writes only if the gateway has not been watching.
   */
  public void keepCalling(long reporter) {
    jdbc.sql(HEAR_IF_LONG_SILENT).param(reporter).update();
  }

  private List<SyncCall> unanswered(long reporter) {
    return jdbc.sql("SELECT id, volume_id FROM sync_calls WHERE reporter = ? AND caught_up IS NULL")
        .param(reporter)
        .query((row, index) -> {
          SyncCall.Builder call = SyncCall.newBuilder().setId(row.getLong("id"));
          return row.getObject("volume_id") == null
              ? call.setDropCredentials(true).build()
              : call.setVolumeId(row.getLong("volume_id")).build();
        })
        .list();
  }

  /**
   * Records a report's number and answers, in the caller's transaction. Returns false, and changes
   * nothing, for a repeat.
   */
  public boolean accept(WorkloadReport report) {
    long reporter = report.getReporter();
    if (jdbc.sql(ACCEPT).params(reporter, report.getNumber(), report.getLast()).update() == 0) {
      return false;
    }
    Map<Long, Boolean> answers = report.getAnswersMap();
    if (!answers.isEmpty()) {
      jdbc.sql(ANSWER)
          .param(
              answers.entrySet().stream()
                  .filter(Map.Entry::getValue)
                  .mapToLong(Map.Entry::getKey)
                  .toArray())
          .param(Columns.bigints(answers.keySet(), Long::longValue))
          .param(reporter)
          .update();
    }
    return true;
  }

  /** Removes gateways that are long gone, and the calls of a replica that died. */
  public void forgetOld() {
    jdbc.sql(FORGET).update();
  }
}
