package io.sealgate.simulation.deployment;

import io.sealgate.metadata.testing.Site;
import io.sealgate.simulation.machine.Scheduler;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Gives PostgreSQL the simulated time, and takes it back to its first state before each seed. */
final class Database {
  private static final int SEEDS_PER_VACUUM = 25;

  /** Each tick costs a statement. This is well within the margin that a lease has for clocks. */
  private static final long TICK_MICROS = 100_000;

  // Unless it is named, pg_catalog is searched first. Here these functions hide the built-in ones.
  private static final String CLOCK =
      """
      CREATE SCHEMA simulated;
      CREATE UNLOGGED SEQUENCE simulated.micros MINVALUE 0;
      CREATE UNLOGGED SEQUENCE simulated.slept MINVALUE 0;
      DO $do$ DECLARE name text; BEGIN
        PERFORM setval('simulated.slept', 0);
        PERFORM setval('simulated.micros', 0);
        FOREACH name IN ARRAY ARRAY['now', 'clock_timestamp', 'statement_timestamp'] LOOP
          EXECUTE format($f$
            CREATE FUNCTION simulated.%%I() RETURNS timestamptz LANGUAGE plpgsql STABLE AS $$ BEGIN
              RETURN timestamptz '%s'
                + pg_sequence_last_value('simulated.micros') * interval '1 microsecond';
            END $$ $f$, name);
        END LOOP;
        CREATE FUNCTION simulated.pg_sleep(seconds double precision) RETURNS bigint LANGUAGE sql
          RETURN setval('simulated.slept', pg_sequence_last_value('simulated.slept') + (seconds * 1e6)::bigint);
        EXECUTE format(
          'ALTER DATABASE %%I SET search_path = public, simulated, pg_catalog', current_database());
      END $do$
      """
          .formatted(Service.FIRST_INSTANT);

  // Makes the function "empty", which puts back every row and sequence as it is now.
  private static final String KEEP =
      """
      DO $do$ DECLARE each record; steps text = ''; BEGIN
        FOR each IN
          SELECT table_name AS name, string_agg(quote_ident(column_name), ', ') AS columns
          FROM information_schema.columns JOIN pg_tables
            ON schemaname = table_schema AND tablename = table_name
          WHERE table_schema = 'public' AND is_generated = 'NEVER' GROUP BY 1
        LOOP
          EXECUTE format('CREATE TABLE simulated.%1$I AS TABLE public.%1$I', each.name);
          steps = steps || format('DELETE FROM public.%1$I; INSERT INTO public.%1$I (%2$s)
            OVERRIDING SYSTEM VALUE SELECT %2$s FROM simulated.%1$I;', each.name, each.columns);
        END LOOP;
        FOR each IN SELECT * FROM pg_sequences WHERE schemaname IN ('public', 'simulated') LOOP
          steps = steps || format('PERFORM setval(%L, %s, %L);', each.sequencename,
            coalesce(each.last_value, each.start_value), each.last_value IS NOT NULL);
        END LOOP;
        EXECUTE format('CREATE FUNCTION simulated.empty() RETURNS void LANGUAGE plpgsql
          SET session_replication_role = replica AS $$ BEGIN %s END $$', steps);
      END $do$
      """;

  private static final String NO_PIN =
      """
      CREATE OR REPLACE FUNCTION pin_of(born_after bigint, dead_before bigint) RETURNS bigint
      LANGUAGE sql STABLE RETURN NULL::bigint
      """;

  private final JdbcClient sql;
  private String realPin;
  private boolean pinning = true;
  private long toldMicros;
  private long sleptMicros;
  private int seeds;

  Database(Site site) throws IOException {
    site.sql().sql(CLOCK).update();
    try {
      sql =
          JdbcClient.create(
              new SingleConnectionDataSource(site.dataSource().getConnection(), true));
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  JdbcClient sql() {
    if (Thread.currentThread().isVirtual()) {
      throw new IllegalStateException("only the driver may wait for the real database");
    }
    return sql;
  }

  void keepAsEmpty() {
    sql.sql(KEEP).update();
    realPin = sql.sql("SELECT pg_get_functiondef('pin_of'::regproc)").query(String.class).single();
  }

  void empty() {
    sql.sql("SELECT simulated.empty()").query().singleRow();
    toldMicros = 0;
    sleptMicros = 0;
    if (++seeds % SEEDS_PER_VACUUM == 0) {
      sql.sql("VACUUM (TRUNCATE off)").update();
    }
  }

  /** Defines {@code pin_of} as the schema has it, or as a function that finds no checkpoint. */
  void setPinning(boolean wanted) {
    if (wanted != pinning) {
      sql.sql(wanted ? realPin : NO_PIN).update();
      pinning = wanted;
    }
  }

  /** What its statements have slept since the last call, in simulated time. */
  Duration takeSleep() {
    long before = sleptMicros;
    sleptMicros =
        sql.sql("SELECT pg_sequence_last_value('simulated.slept')").query(Long.class).single();
    return Duration.ofNanos((sleptMicros - before) * 1000);
  }

  void followClock() {
    long micros = Scheduler.current().nanos() / 1000 / TICK_MICROS * TICK_MICROS;
    if (micros != toldMicros) {
      sql.sql("SELECT setval('simulated.micros', ?)").param(micros).query(row -> {});
      toldMicros = micros;
    }
  }
}
