package io.sealgate.metadata.rotation;

import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.keyproviders.KeyProviderException;
import io.sealgate.metadata.keyring.Generation;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Asks every running replica whether it can open a proposed key. A replica is known by the session
 * in which it holds a lock, so one that has ended is not waited for.
 */
final class Replicas {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

  private static final String ANSWERS =
      """
      SELECT format('%%s at %%s', s.application_name, coalesce(host(s.client_addr), 'localhost')),
             a.backend IS NOT NULL, a.problem, a.retryable
      FROM pg_stat_activity s
        LEFT JOIN master_key_answers a ON a.backend = s.pid AND a.catalog_key_id = ?
      WHERE s.pid IN (%s)
      """
          .formatted(Locks.REPLICA_SESSIONS);

  private record Answer(
      String replica, boolean given, @Nullable String problem, boolean retryable) {}

  private Replicas() {}

  /** From now on this session is asked, and notified when there is something to answer. */
  static void join(JdbcClient jdbc) {
    jdbc.sql("SET application_name = 'process %s'".formatted(ProcessHandle.current().pid()))
        .update();
    jdbc.sql("LISTEN master_keys").update();
    Locks.holdReplica(jdbc);
  }

  static void wake(JdbcClient jdbc) {
    jdbc.sql("NOTIFY master_keys").update();
  }

  static int count(JdbcClient jdbc) {
    return jdbc.sql(Locks.REPLICA_SESSIONS).query(Integer.class).list().size();
  }

  static void answer(JdbcClient jdbc, Generation proposed, @Nullable KeyProviderException problem) {
    jdbc.sql("INSERT INTO master_key_answers VALUES (?, pg_backend_pid(), ?, ?)")
        .param(proposed.catalogKeyId().toByteArray())
        .param(problem == null ? null : problem.sentence())
        .param(problem != null && problem.isRetryable())
        .update();
  }

  /** Returns only if all of them can open it. */
  static void awaitConsent(JdbcClient jdbc, Generation proposed, Duration patience) {
    wake(jdbc);
    long startNanos = System.nanoTime();
    while (true) {
      List<Answer> answers = answers(jdbc, proposed);
      for (Answer answer : answers) {
        if (answer.problem() != null) {
          throw new RequestException(
              answer.retryable() ? Reason.UNAVAILABLE : Reason.CONFLICT,
              "Nothing was changed, since a replica (%s) cannot open the new master key: %s"
                  .formatted(answer.replica(), answer.problem()));
        }
      }
      Optional<Answer> silent = answers.stream().filter(answer -> !answer.given()).findAny();
      if (silent.isEmpty()) {
        return;
      }
      if (System.nanoTime() - startNanos > patience.toNanos()) {
        throw new RequestException(
            Reason.UNAVAILABLE,
            "Nothing was changed, since a replica (%s) did not answer; try again later."
                .formatted(silent.get().replica()));
      }
      pause();
    }
  }

  private static List<Answer> answers(JdbcClient jdbc, Generation proposed) {
    return jdbc.sql(ANSWERS)
        .param(proposed.catalogKeyId().toByteArray())
        .query((row, index) ->
            new Answer(row.getString(1), row.getBoolean(2), row.getString(3), row.getBoolean(4)))
        .list();
  }

  private static void pause() {
    try {
      Thread.sleep(POLL_INTERVAL);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RequestException(Reason.UNAVAILABLE, "The service is stopping.");
    }
  }
}
