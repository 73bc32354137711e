package io.sealgate.metadata.checkpoints;

import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Who;
import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.audit.AuditLog;
import io.sealgate.metadata.checkpoints.CheckpointReports.Checkpoint;
import io.sealgate.metadata.checkpoints.CheckpointReports.CheckpointStatus;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.sharing.checkpoint.RecoveryKit;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "checkpoints")
final class CheckpointController {
  private static final long LEAST_SECONDS = 60;
  private static final long MOST_SECONDS = Duration.ofDays(366).toSeconds();
  private static final int MOST_KEPT = 200;

  record CheckpointSchedule(
      @Schema(description = "At least 60, or 0 for never.") long everySeconds,
      @Schema(description = "How many are kept, from 1 to 200.") int keep) {}

  record RequestedCheckpoint(
      @Schema(description = "It is done once the latest has this number, or a higher one.")
          long number) {}

  record SavedKit(
      String deploymentId,
      String signerFingerprint,
      @Schema(description = "The file to keep.") String text) {}

  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final Checkpoints checkpoints;
  private final CheckpointReports reports;
  private final Heads heads;
  private final AuditLog audit;

  CheckpointController(
      JdbcClient jdbc,
      Transactions transactions,
      Checkpoints checkpoints,
      CheckpointReports reports,
      Heads heads,
      AuditLog audit) {
    this.jdbc = jdbc;
    this.transactions = transactions;
    this.checkpoints = checkpoints;
    this.reports = reports;
    this.heads = heads;
    this.audit = audit;
  }

  @GetMapping("/checkpoints")
  @Allow(Who.AUDITORS)
  @Operation(summary = "List the checkpoints that are kept, the newest first")
  List<Checkpoint> listCheckpoints() {
    return reports.list();
  }

  @PostMapping("/checkpoints")
  @Allow(Who.ADMINISTRATORS)
  @ResponseStatus(HttpStatus.ACCEPTED)
  @Operation(summary = "Ask for a checkpoint of all that has been acknowledged so far")
  RequestedCheckpoint requestCheckpoint(Caller caller) {
    return transactions.run(() -> {
      audit.record(Act.by(caller.name(), "checkpoint.request"));
      return new RequestedCheckpoint(checkpoints.request());
    });
  }

  @DeleteMapping("/checkpoints/{number}")
  @Allow(Who.ADMINISTRATORS)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Drop a checkpoint, so that what only it needs can be deleted")
  void dropCheckpoint(@PathVariable long number, Caller caller) {
    checkpoints.drop(number, caller.name());
  }

  @GetMapping("/checkpoint-status")
  @Allow(Who.AUDITORS)
  @Operation(summary = "Show the latest checkpoint, the schedule, and any problem")
  CheckpointStatus showCheckpointStatus() {
    return reports.status();
  }

  @PutMapping("/checkpoint-schedule")
  @Allow(Who.ADMINISTRATORS)
  @Operation(summary = "Set how often checkpoints are taken, and how many are kept")
  CheckpointStatus setCheckpointSchedule(@RequestBody CheckpointSchedule wanted, Caller caller) {
    long seconds = wanted.everySeconds();
    RequestException.checkField(
        "everySeconds",
        seconds == 0 || (seconds >= LEAST_SECONDS && seconds <= MOST_SECONDS),
        "The interval must be from a minute to 366 days, or 0 for never.");
    RequestException.checkField(
        "keep",
        wanted.keep() >= 1 && wanted.keep() <= MOST_KEPT,
        "From 1 to " + MOST_KEPT + " checkpoints can be kept.");
    transactions.perform(() -> {
      audit.record(
          Act.by(caller.name(), "checkpoint.schedule")
              .with("everySeconds", seconds)
              .with("keep", wanted.keep()));
      jdbc.sql(
              """
              UPDATE checkpointing SET every_seconds = :seconds, keep = :keep,
                due_at = greatest(now(), due_at + (:seconds - every_seconds) * interval '1 second')
              """)
          .param("seconds", seconds)
          .param("keep", wanted.keep())
          .update();
    });
    return reports.status();
  }

  @PostMapping("/recovery-kit")
  @Allow(Who.ADMINISTRATORS)
  @Operation(summary = "Get the recovery kit, and record that it has been saved")
  SavedKit saveRecoveryKit(Caller caller) {
    RecoveryKit kit = heads.kit();
    transactions.perform(() -> {
      audit.record(Act.by(caller.name(), "recovery-kit.save"));
      jdbc.sql("UPDATE checkpointing SET kit_saved_at = now()").update();
    });
    List<String> urls =
        jdbc.sql("SELECT url FROM live_backends ORDER BY id")
            .query((row, index) -> row.getString(1))
            .list();
    return new SavedKit(kit.deploymentId(), kit.signerFingerprint(), kit.text(urls));
  }
}
