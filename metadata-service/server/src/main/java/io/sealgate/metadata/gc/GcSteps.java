package io.sealgate.metadata.gc;

import io.sealgate.contract.DeletionReport;
import io.sealgate.contract.GcTask;
import io.sealgate.contract.GcTaskResult;
import io.sealgate.contract.NextGcTaskRequest;
import io.sealgate.contract.NominateRequest;
import io.sealgate.metadata.database.Outages;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Takes a collection through its phases. It has no thread: each call from a gateway does a bounded
 * share, and all that has been done is in the database.
 */
@Component
public final class GcSteps {
  private static final Logger log = LoggerFactory.getLogger(GcSteps.class);

  private final Outages outages;
  private final GcRuns runs;
  private final GcRow progress;
  private final IdleUploads uploads;
  private final SparseBlobs sparse;
  private final ChangedVolumes volumes;
  private final Orphans orphans;
  private final Freeing freeing;

  GcSteps(
      GcRuns runs,
      GcRow progress,
      IdleUploads uploads,
      SparseBlobs sparse,
      ChangedVolumes volumes,
      Orphans orphans,
      Freeing freeing,
      Outages outages) {
    this.outages = outages;
    this.runs = runs;
    this.progress = progress;
    this.uploads = uploads;
    this.sparse = sparse;
    this.volumes = volumes;
    this.orphans = orphans;
    this.freeing = freeing;
  }

  public GcTask next(NextGcTaskRequest caller) {
    runs.startIfDue();
    return progress
        .claim(caller.getReader())
        .map(run -> record(run, takeOrStop(run, caller)))
        .orElse(GcTask.getDefaultInstance());
  }

  public void finish(GcTaskResult result) {
    progress
        .find(result.getToken())
        .ifPresent(run -> {
          if (result.getProblem().isEmpty()) {
            succeeded(run, result);
          } else {
            failed(run, result.getProblem());
          }
        });
  }

  /** Returns whether the caller should go on. */
  public boolean nominate(NominateRequest request) {
    Optional<GcRun> run =
        progress.find(request.getToken()).filter(found -> freeing.obstacle().isEmpty());
    run.ifPresent(found ->
        progress.add(found, GcRow.Count.ORPHANS, orphans.nominate(request.getBlobsList())));
    return run.isPresent();
  }

  /** Whether gateways should report what they delete. */
  public boolean isUnderWay() {
    return progress.isUnderWay();
  }

  public void noteDeletion(DeletionReport report) {
    progress.noteDeletion(report);
  }

  private Step takeOrStop(GcRun run, NextGcTaskRequest caller) {
    try {
      return take(run, caller);
    } catch (RuntimeException e) {
      if (outages.explain(e) && !Outages.isTimeout(e)) {
        throw e;
      }
      log.error("A garbage collection failed", e);
      return new Step.Stopped(
          "It failed while "
              + run.phase().activity()
              + "; the metadata service's log has the cause.");
    }
  }

  private Step take(GcRun run, NextGcTaskRequest caller) {
    Optional<String> obstacle = freeing.obstacle();
    if (obstacle.isPresent()) {
      return new Step.Stopped(obstacle.get());
    }
    return switch (run.phase()) {
      case UPLOADS -> uploads.step(run);
      case SURVEY -> sparse.survey(run);
      case OBJECTS -> sparse.next(run);
      case VOLUMES -> volumes.next(run, caller);
      case WRITERS -> orphans.awaitWriters(run, caller.getReader());
      case ORPHANS -> orphans.next(run);
      case RELEASES -> freeing.release();
      case CHECKPOINT -> freeing.checkpoint(run);
      case CONDEMNING -> freeing.condemn(run);
      case DELETING -> freeing.awaitDeletion(run);
    };
  }

  private GcTask record(GcRun run, Step step) {
    switch (step) {
      case Step.Done() -> progress.finishPhase(run);
      case Step.Moved(Cursor to) -> progress.move(run, to);
      case Step.Waiting() -> progress.letGo(run);
      case Step.Stopped(String problem) -> {
        progress.noteProblem(run, problem);
        progress.end(run);
      }
      case Step.Task(GcTask.Builder work, Cursor then) -> {
        progress.handOut(run, then);
        return work.setToken(run.token()).build();
      }
    }
    return GcTask.newBuilder().setMore(!(step instanceof Step.Waiting)).build();
  }

  private void succeeded(GcRun run, GcTaskResult result) {
    if (run.phase() == Phase.OBJECTS) {
      sparse.markMoved(run);
      progress.add(run, GcRow.Count.MOVED_OBJECTS, result.getCompacted());
    } else if (run.phase() == Phase.VOLUMES && result.getCompacted() > 0) {
      volumes.markCompacted(run);
      progress.add(run, GcRow.Count.COMPACTED_VOLUMES, result.getCompacted());
    }
    progress.add(run, GcRow.Count.DAMAGED_FILES, result.getDamaged());
    progress.finishTask(run);
  }

  /**
   * Compaction that fails casts no doubt on what is garbage, and on a full backend it is the
   * deleting that makes room for it. So only a failed listing ends the collection.
   */
  private void failed(GcRun run, String problem) {
    progress.noteProblem(run, "It failed while " + run.phase().activity() + ": " + problem);
    switch (run.phase()) {
      case OBJECTS -> progress.finishPhase(run);
      case VOLUMES -> progress.finishTask(run);
      default -> progress.end(run);
    }
  }
}
