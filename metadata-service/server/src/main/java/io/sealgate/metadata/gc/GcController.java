package io.sealgate.metadata.gc;

import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Who;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "garbage")
final class GcController {
  record NewGc(
      @Schema(
              description =
                  "Replaces the grace period. 0 also takes a checkpoint, and drops all older ones.")
          @Nullable Long graceSeconds,
      @Schema(description = "Replaces the schedule's. 0 ends every open multipart upload.")
          @Nullable Long uploadIdleSeconds) {}

  private final GcRuns runs;

  GcController(GcRuns runs) {
    this.runs = runs;
  }

  @GetMapping("/gc")
  @Allow(Who.AUDITORS)
  @Operation(summary = "Show the latest garbage collection")
  GcStatus showGc() {
    return runs.status();
  }

  @PostMapping("/gc")
  @Allow(Who.ADMINISTRATORS)
  @Operation(summary = "Start a garbage collection; one that is under way begins anew")
  GcStatus startGc(@RequestBody NewGc wanted, Caller caller) {
    runs.start(wanted.graceSeconds(), wanted.uploadIdleSeconds(), caller.name());
    return runs.status();
  }

  @GetMapping("/gc-schedule")
  @Allow(Who.AUDITORS)
  @Operation(
      summary = "Show how often garbage is collected, and when an upload counts as abandoned")
  GcRuns.GcSchedule showGcSchedule() {
    return runs.schedule();
  }

  @PutMapping("/gc-schedule")
  @Allow(Who.ADMINISTRATORS)
  @Operation(summary = "Set how often garbage is collected, and when an upload counts as abandoned")
  GcRuns.GcSchedule setGcSchedule(@RequestBody GcRuns.GcSchedule wanted, Caller caller) {
    runs.setSchedule(wanted, caller.name());
    return wanted;
  }
}
