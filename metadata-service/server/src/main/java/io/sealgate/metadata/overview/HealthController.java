package io.sealgate.metadata.overview;

import io.sealgate.contract.GatewayStatus;
import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Who;
import io.sealgate.metadata.backends.BackendDescriptions;
import io.sealgate.metadata.backends.BackendDetails;
import io.sealgate.metadata.checkpoints.CheckpointReports;
import io.sealgate.metadata.gateways.GatewayStatuses;
import io.sealgate.metadata.gateways.GatewayStatuses.Run;
import io.sealgate.metadata.timeline.Timeline;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "overview")
final class HealthController {
  record Health(
      @Schema(description = "What is wrong, a sentence each. Empty if all is well.")
          List<String> problems,
      DatabaseHealth database,
      List<GatewayHealth> gateways,
      List<BackendDetails> backends) {}

  record DatabaseHealth(String version, long sizeBytes) {}

  record GatewayHealth(
      String host,
      String s3Url,
      String portal,
      boolean answering,
      Instant startedAt,
      Instant lastHeardAt) {}

  private final JdbcClient jdbc;
  private final GatewayStatuses statuses;
  private final BackendDescriptions descriptions;
  private final CheckpointReports checkpoints;

  HealthController(
      JdbcClient jdbc,
      GatewayStatuses statuses,
      BackendDescriptions descriptions,
      CheckpointReports checkpoints) {
    this.checkpoints = checkpoints;
    this.descriptions = descriptions;
    this.jdbc = jdbc;
    this.statuses = statuses;
  }

  @GetMapping("/api/v1/health")
  @Allow(Who.AUDITORS)
  @Operation(
      summary = "Check the gateways, the backends and the database",
      description = "If the database is down, the answer is 503.")
  Health checkHealth() {
    List<Run> runs = statuses.checked();
    List<BackendDetails> backends = descriptions.list(runs);
    return new Health(
        problems(runs, backends),
        database(),
        runs.stream().map(HealthController::gateway).toList(),
        backends);
  }

  private List<String> problems(List<Run> runs, List<BackendDetails> backends) {
    List<String> problems = new ArrayList<>();
    Timeline.read(jdbc).problem().ifPresent(problems::add);
    if (runs.isEmpty()) {
      problems.add("No gateway is running.");
    }
    runs.stream()
        .filter(run -> !run.answering())
        .forEach(run ->
            problems.add("The gateway at " + run.status().getPublicS3Url() + " does not answer."));
    backends.stream().map(BackendDetails::problem).filter(Objects::nonNull).forEach(problems::add);
    backends.forEach(backend -> backend.shortfall().ifPresent(problems::add));
    checkpoints.status().trouble().ifPresent(problems::add);
    return problems;
  }

  private static GatewayHealth gateway(Run run) {
    GatewayStatus status = run.status();
    return new GatewayHealth(
        status.getHostName(),
        status.getPublicS3Url(),
        status.getPortal(),
        run.answering(),
        run.startedAt(),
        run.lastHeardAt());
  }

  private DatabaseHealth database() {
    return jdbc.sql(
            "SELECT split_part(current_setting('server_version'), ' ', 1), pg_database_size(current_database())")
        .query((row, index) -> new DatabaseHealth(row.getString(1), row.getLong(2)))
        .single();
  }
}
