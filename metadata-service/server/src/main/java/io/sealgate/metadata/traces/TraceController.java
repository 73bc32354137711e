package io.sealgate.metadata.traces;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.contract.Volume;
import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Who;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.traces.Traces.Trace;
import io.sealgate.metadata.volumes.Volumes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/volumes/{name}/traces")
@Tag(name = "traces")
final class TraceController {
  private static final long DEFAULT_SECONDS = 60;
  private static final long MAX_SECONDS = Duration.ofDays(1).toSeconds();
  private static final long MAX_ROWS = 1_000_000;

  record NewTrace(@Nullable Long seconds, @Nullable Long rowLimit) {}

  private final Volumes volumes;
  private final Traces traces;
  private final Recordings recordings;
  private final TraceChunks chunks;

  TraceController(Volumes volumes, Traces traces, Recordings recordings, TraceChunks chunks) {
    this.volumes = volumes;
    this.traces = traces;
    this.recordings = recordings;
    this.chunks = chunks;
  }

  @GetMapping
  @Allow(Who.VOLUME_OWNER_AND_AUDITORS)
  @Operation(summary = "List a volume's latest traces, the oldest first")
  List<Trace> listTraces(@PathVariable String name) {
    return traces.oldestFirst(volume(name));
  }

  @PostMapping
  @Allow(Who.VOLUME_OWNER)
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(
      summary = "Start recording a volume's requests",
      description = "Answers once every gateway records. It stops by itself at either limit.")
  Trace startTrace(@PathVariable String name, @RequestBody NewTrace trace, Caller caller) {
    long seconds = requireNonNullElse(trace.seconds(), DEFAULT_SECONDS);
    long rowLimit = requireNonNullElse(trace.rowLimit(), MAX_ROWS);
    RequestException.check(
        seconds >= 1 && seconds <= MAX_SECONDS, "A recording lasts from one second to one day.");
    RequestException.check(
        rowLimit >= 1 && rowLimit <= MAX_ROWS, "A recording's limit is from 1 to 1,000,000 rows.");
    Volume volume = volume(name);
    return traces.require(volume, recordings.start(volume, seconds, rowLimit, caller));
  }

  @GetMapping("/{id}")
  @Allow(Who.VOLUME_OWNER_AND_AUDITORS)
  @Operation(summary = "Show a trace's progress")
  Trace showTrace(@PathVariable String name, @PathVariable long id) {
    return traces.require(volume(name), id);
  }

  @PostMapping("/{id}/stop")
  @Allow(Who.VOLUME_OWNER)
  @Operation(
      summary = "Stop recording",
      description = "Answers once every gateway has handed in its rows. Safe to repeat.")
  Trace stopTrace(@PathVariable String name, @PathVariable long id, Caller caller) {
    Volume volume = volume(name);
    recordings.stop(volume, traces.require(volume, id).id(), caller);
    return traces.require(volume, id);
  }

  @GetMapping("/{id}/csv")
  @Allow(Who.VOLUME_OWNER_AND_AUDITORS)
  @Operation(summary = "Download a trace that has stopped")
  @ApiResponse(responseCode = "200", description = "OK", content = @Content(mediaType = "text/csv"))
  void downloadTrace(@PathVariable String name, @PathVariable long id, HttpServletResponse reply)
      throws IOException {
    Trace trace = traces.require(volume(name), id);
    if (trace.recording()) {
      throw new RequestException(Reason.CONFLICT, "The trace is still recording; stop it first.");
    }
    reply.setContentType("text/csv;charset=utf-8");
    reply.setHeader(
        HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=trace-" + trace.id() + ".csv");
    TraceCsv.write(chunks.rows(id), reply.getWriter());
  }

  @DeleteMapping("/{id}")
  @Allow(Who.VOLUME_OWNER)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Delete a trace, stopping it if need be")
  void deleteTrace(@PathVariable String name, @PathVariable long id, Caller caller) {
    Volume volume = volume(name);
    recordings.delete(volume, traces.require(volume, id).id(), caller);
  }

  private Volume volume(String name) {
    return volumes.require(name).volume();
  }
}
