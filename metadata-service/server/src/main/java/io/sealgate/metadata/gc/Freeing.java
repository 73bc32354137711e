package io.sealgate.metadata.gc;

import io.sealgate.metadata.checkpoints.Checkpoints;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.garbage.Collector;
import io.sealgate.metadata.garbage.GarbageTimes;
import io.sealgate.metadata.timeline.Timeline;
import java.sql.ResultSet;
import java.time.Duration;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The last phases of a collection, which hurry the collector and wait until it is done. */
@Component
final class Freeing {
  private static final String ANY_UNRELEASED =
      """
      SELECT EXISTS (SELECT FROM deleted_volumes) OR EXISTS (SELECT FROM lifted_pins)
        OR EXISTS (SELECT FROM block_volumes WHERE restoring_from IS NOT NULL)
        OR EXISTS (SELECT FROM held_blobs WHERE dropped_at IS NOT NULL AND kept_for IS NULL)
      """;

  // The collector passes over rows that a gateway's claim holds, which has the usual grace period.
  private static final String ANY_PASSED_OVER =
      """
      SELECT EXISTS (
          SELECT FROM blobs WHERE kept_for < (SELECT min(number) FROM checkpoints))
        OR EXISTS (
          SELECT FROM blobs WHERE unreferenced_at <= ?::timestamptz AND kept_for IS NULL
            AND life_of(id, writer, sequence) = 'idle')
      """;

  private static final String ANY_UNDELETED =
      """
      SELECT FROM condemned_blobs WHERE turn < ? AND id NOT IN (SELECT blob FROM blobs_being_read) LIMIT 1
      """;

  private final JdbcClient jdbc;
  private final Collector collector;
  private final Checkpoints checkpoints;
  private final GarbageTimes times;
  private final GcRow progress;

  Freeing(
      JdbcClient jdbc,
      Collector collector,
      Checkpoints checkpoints,
      GarbageTimes times,
      GcRow progress) {
    this.jdbc = jdbc;
    this.collector = collector;
    this.checkpoints = checkpoints;
    this.times = times;
    this.progress = progress;
  }

  /** Why nothing may be collected now, if so. */
  Optional<String> obstacle() {
    return Timeline.read(jdbc).problem();
  }

  /** Comes before the checkpoint, which would keep whatever still had a reference. */
  Step release() {
    collector.doChores();
    return jdbc.sql(ANY_UNRELEASED).query(Boolean.class).single()
        ? new Step.Moved(Cursor.START)
        : new Step.Done();
  }

  /** If it fails, the older ones stay, and what none of them needs is deleted all the same. */
  Step checkpoint(GcRun run) {
    long number = run.cursor().number();
    if (!run.dropsCheckpoints()) {
      return new Step.Done();
    }
    if (number == 0) {
      return new Step.Moved(Cursor.at(checkpoints.request()));
    }
    if (checkpoints.isStored(number)) {
      checkpoints.dropOlderThan(number);
      return new Step.Done();
    }
    Optional<String> problem = checkpoints.problem();
    problem.ifPresent(words ->
        progress.noteProblem(run, "The checkpoint failed, so the older ones stay: " + words));
    return problem.isPresent() ? new Step.Done() : new Step.Waiting();
  }

  /** The limit is fixed, so that clients who go on deleting cannot keep this from ending. */
  Step condemn(GcRun run) {
    Duration grace = run.grace().orElse(times.grace());
    return collector.condemnSome(run.phaseBeganAt(), grace)
            || jdbc.sql(ANY_PASSED_OVER)
                .param(Columns.timestamp(run.phaseBeganAt().minus(grace)))
                .query(Boolean.class)
                .single()
        ? new Step.Moved(Cursor.START)
        : new Step.Done();
  }

  /** Waits for all that is condemned by now, except what is being read. */
  Step awaitDeletion(GcRun run) {
    if (run.cursor().number() == 0) {
      return new Step.Moved(
          Cursor.at(jdbc.sql("SELECT nextval('read_turns')").query(Long.class).single()));
    }
    return jdbc.sql(ANY_UNDELETED).param(run.cursor().number()).query(ResultSet::next)
        ? new Step.Waiting()
        : new Step.Done();
  }
}
