package io.sealgate.metadata.timeline;

import io.sealgate.metadata.database.LeaseSql;
import io.sealgate.metadata.keys.Randomness;
import java.util.List;
import java.util.Locale;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Begins incarnations. Each method belongs in a transaction. */
public final class Incarnations {
  /** How an incarnation came about. */
  public enum Cause {
    CREATED,
    RECOVERED,
    ACCEPTED
  }

  /** More than any incarnation counts, and small enough for JSON's numbers. */
  private static final long NUMBERS_EACH = 1_000_000_000_000L;

  /** Gateways remember what these gave out, and take a number that comes again for the same. */
  private static final List<String> SEQUENCES =
      List.of(
          "volumes_id_seq",
          "traces_id_seq",
          "lease_tokens",
          "chap_account_ids",
          "rewrite_tokens",
          "scrub_tokens",
          "copy_versions",
          "gc_tokens",
          "read_turns");

  // Its checkpoints stay whole without a pin, since nothing of theirs is collected. Heads have the
  // prefix 0.
  private static final String FORGET_THE_LAST =
      """
      UPDATE incarnations SET collectable = false;
      DELETE FROM blobs b USING checkpoints c WHERE b.writer = c.writer;
      DELETE FROM blobs WHERE substring(id FOR 8) = int8send(0);
      DELETE FROM checkpoints;
      DELETE FROM condemned_blobs;
      DELETE FROM owed_copies o WHERE NOT EXISTS (SELECT FROM blobs WHERE id = o.blob)
      """;

  private static final String END_WRITING =
      "DELETE FROM writers; DELETE FROM host_logins;"
          + LeaseSql.VOID_LEASES
          + "WHERE lease_token IS NOT NULL";

  private Incarnations() {}

  /**
   * Returns its number, which is above any that has been seen, as those of its checkpoints will be.
   */
  public static int begin(JdbcClient jdbc, Cause cause, int seenIncarnation, long seenCheckpoint) {
    int number = Math.max(Timeline.lock(jdbc).incarnation(), seenIncarnation) + 1;
    if (cause != Cause.CREATED) {
      endWriting(jdbc);
      jdbc.sql(FORGET_THE_LAST).update();
      // A mistaken rule may be the very reason for going back.
      jdbc.sql("UPDATE lifecycle_passes SET next_step_at = 'infinity'").update();
      skipNumbers(jdbc, (number - 1) * NUMBERS_EACH);
      jdbc.sql(
              """
              UPDATE checkpointing SET last_begun = greatest(last_begun, :seen),
                wanted = greatest(last_begun, :seen) + 1, rests_until = DEFAULT, problem = NULL
              """)
          .param("seen", seenCheckpoint)
          .update();
    }
    jdbc.sql("INSERT INTO incarnations (number, prefix, cause) VALUES (?, ?, ?)")
        .params(number, Randomness.number(), cause.name().toLowerCase(Locale.ROOT))
        .update();
    jdbc.sql("UPDATE timeline SET incarnation = ?, rollback = NULL, noticed_at = NULL")
        .param(number)
        .update();
    return number;
  }

  /** Closes every writer and voids every lease. */
  static void endWriting(JdbcClient jdbc) {
    jdbc.sql(END_WRITING).update();
    // Their holders may remember objects that this database has lost.
    jdbc.sql(
            "DO $$ DECLARE ids bigint[] = ARRAY (SELECT volume_id FROM read_leases); BEGIN CALL end_read_leases(ids, NULL); END $$")
        .update();
  }

  private static void skipNumbers(JdbcClient jdbc, long first) {
    SEQUENCES.forEach(
        name -> jdbc.sql("SELECT setval(?::regclass, ?)").params(name, first).query().singleRow());
    jdbc.sql("UPDATE volumes SET revision = ?").param(first).update();
    jdbc.sql("UPDATE mirror SET revision = ?").param(first).update();
  }
}
