package io.sealgate.metadata.monitoring;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Metrics;
import io.sealgate.metadata.backends.BackendDescriptions;
import io.sealgate.metadata.certificates.ServiceCertificates;
import io.sealgate.metadata.gateways.GatewayStatuses;
import io.sealgate.monitoring.Monitor;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Gauges of the whole deployment. Every replica shows the same, and reads them only when scraped.
 */
@Component
final class CatalogMeters {
  private static final Duration FRESH = Duration.ofSeconds(2);

  private static final String COUNTS =
      """
      SELECT 1 AS "database.up", pg_database_size(current_database()) AS "database.size.bytes",
        (SELECT count(*) FROM volumes WHERE kind <> 'copy') AS volumes,
        (SELECT count(*) FROM events WHERE count > acknowledged_count) AS "open.integrity.events",
        (SELECT count(*) FROM rewrites WHERE finished_at IS NULL) AS "running.rewrites",
        (SELECT count(*) FROM rewrites WHERE finished_at IS NULL AND problem IS NOT NULL) AS "failing.rewrites",
        (SELECT count(*) FROM scrubs WHERE finished_at IS NULL) AS "running.scrubs",
        (SELECT count(rollback) FROM timeline) AS "rolled.back",
        (SELECT greatest(0, date_part('epoch', now() - due_at)) * sign(every_seconds) FROM checkpointing)
          AS "checkpoint.delay.seconds",
        (SELECT count(problem) FROM checkpointing) AS "failing.checkpoints",
        (SELECT count(*) FROM (SELECT FROM condemned_blobs LIMIT 100000) few) AS "condemned.blobs"
      """;

  private static final Map<String, String> HELP =
      Map.ofEntries(
          Map.entry("database.up", "1 if PostgreSQL answers this replica"),
          Map.entry("database.size.bytes", "The size of the catalog"),
          Map.entry("volumes", "Object and block volumes"),
          Map.entry("open.integrity.events", "Integrity events that nobody has acknowledged"),
          Map.entry("running.rewrites", "Rewrites that have not finished"),
          Map.entry("failing.rewrites", "Those of them whose last attempt failed"),
          Map.entry("running.scrubs", "Scrubs that have not finished"),
          Map.entry("rolled.back", "1 while a rollback of the database waits to be accepted"),
          Map.entry("checkpoint.delay.seconds", "How long a scheduled checkpoint has been due"),
          Map.entry("failing.checkpoints", "1 if the last attempt at a checkpoint failed"),
          Map.entry("condemned.blobs", "Blobs that wait to be deleted, up to 100,000"),
          Map.entry("answering.gateways", "Gateways that were heard in the last ten seconds"),
          Map.entry(
              "silent.gateways",
              "Gateways that went silent in the last day, without having been stopped"),
          Map.entry("incomplete.backends", "Backends that lack blobs, or are being filled"));

  private final JdbcClient jdbc;
  private final GatewayStatuses gateways;
  private final BackendDescriptions backends;

  CatalogMeters(
      JdbcClient jdbc,
      GatewayStatuses gateways,
      ServiceCertificates certificates,
      BackendDescriptions backends) {
    this.backends = backends;
    this.jdbc = jdbc;
    this.gateways = gateways;
    Supplier<Map<String, Number>> counts = Suppliers.memoizeWithExpiration(this::read, FRESH);
    HELP.forEach((name, help) ->
        Gauge.builder("sealgate." + name, () -> counts.get().getOrDefault(name, Double.NaN))
            .description(help)
            .register(Metrics.globalRegistry));
    certificates.all().forEach(Monitor::track);
  }

  private Map<String, Number> read() {
    try {
      Map<String, Number> counts = new HashMap<>();
      jdbc.sql(COUNTS)
          .query()
          .singleRow()
          .forEach((name, value) -> counts.put(name, (Number) requireNonNull(value)));
      List<GatewayStatuses.Run> runs = gateways.list();
      long answering = runs.stream().filter(GatewayStatuses.Run::answering).count();
      counts.put("answering.gateways", answering);
      counts.put("silent.gateways", runs.size() - answering);
      counts.put(
          "incomplete.backends",
          backends.list(List.of()).stream().filter(each -> each.shortfall().isPresent()).count());
      return counts;
    } catch (DataAccessException e) {
      return Map.of("database.up", 0);
    }
  }
}
