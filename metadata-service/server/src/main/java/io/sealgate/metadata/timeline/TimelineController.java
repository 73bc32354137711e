package io.sealgate.metadata.timeline;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Who;
import io.sealgate.metadata.database.Columns;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "checkpoints")
final class TimelineController {
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record RollbackStatus(
      boolean rolledBack,
      @Nullable String evidence,
      @Nullable Instant noticedAt,
      int incarnation) {}

  record Incarnation(
      int number,
      @Schema(allowableValues = {"created", "recovered", "accepted"}) String cause,
      Instant beganAt,
      @Schema(description = "Nothing that it wrote is deleted.") boolean preserved) {}

  private final JdbcClient jdbc;
  private final Rollbacks rollbacks;

  TimelineController(JdbcClient jdbc, Rollbacks rollbacks) {
    this.jdbc = jdbc;
    this.rollbacks = rollbacks;
  }

  @GetMapping("/rollback")
  @Allow(Who.USERS)
  @Operation(summary = "Show whether the database was found to have been rolled back")
  RollbackStatus showRollback() {
    Timeline timeline = Timeline.read(jdbc);
    return new RollbackStatus(
        timeline.isRolledBack(), timeline.rollback(), timeline.noticedAt(), timeline.incarnation());
  }

  @PostMapping("/rollback/accept")
  @Allow(Who.ADMINISTRATORS)
  @Operation(summary = "Go on from the rolled-back state, as a new incarnation")
  RollbackStatus acceptRollback(Caller caller) {
    rollbacks.accept(caller.name());
    return showRollback();
  }

  @GetMapping("/incarnations")
  @Allow(Who.AUDITORS)
  @Operation(summary = "List the deployment's incarnations, the present one last")
  List<Incarnation> listIncarnations() {
    return jdbc.sql("SELECT * FROM incarnations ORDER BY number")
        .query((row, index) ->
            new Incarnation(
                row.getInt("number"),
                row.getString("cause"),
                Columns.instant(row, "began_at"),
                !row.getBoolean("collectable")))
        .list();
  }

  @PostMapping("/incarnations/release")
  @Allow(Who.ADMINISTRATORS)
  @Operation(summary = "Let garbage collection delete what only earlier incarnations needed")
  List<Incarnation> releaseIncarnations(Caller caller) {
    rollbacks.releaseEarlier(caller.name());
    return listIncarnations();
  }
}
