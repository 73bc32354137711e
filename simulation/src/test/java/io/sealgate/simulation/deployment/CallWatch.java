package io.sealgate.simulation.deployment;

import io.grpc.Status;
import io.sealgate.contract.AccuseCopyRequest;
import io.sealgate.contract.AdvanceRewriteRequest;
import io.sealgate.contract.AttachRequest;
import io.sealgate.contract.AttachResponse;
import io.sealgate.contract.CheckpointBlob;
import io.sealgate.contract.Commit;
import io.sealgate.contract.CommitBatch;
import io.sealgate.contract.CommitOutcomes;
import io.sealgate.contract.FinishCheckpointRequest;
import io.sealgate.contract.GcTask;
import io.sealgate.contract.GcTaskResult;
import io.sealgate.contract.MoveRootRequest;
import io.sealgate.contract.MoveRootResponse;
import io.sealgate.contract.NextGcTaskRequest;
import io.sealgate.contract.SettleCopiesRequest;
import io.sealgate.contract.TakeCheckpointRequest;
import io.sealgate.gateway.metadata.BlobIds;
import io.sealgate.simulation.machine.Node;
import io.sealgate.simulation.model.Chronicle;
import io.sealgate.simulation.model.Effect;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Tells from the service's answers which jobs and faults have taken effect. */
public final class CallWatch {
  private final Chronicle chronicle;
  private final Set<Long> closedWriters = new HashSet<>();

  private final Service service;
  private final Map<Effect, Long> collected = new EnumMap<>(Effect.class);
  private Consumer<List<CheckpointBlob>> checkpointListener = blobs -> {};

  CallWatch(Chronicle chronicle, Service service) {
    this.chronicle = chronicle;
    this.service = service;
  }

  /** It is called while the catalog is still as the checkpoint has it. */
  public void whenCheckpointTaken(Consumer<List<CheckpointBlob>> listener) {
    checkpointListener = listener;
  }

  void saw(Node caller, Object request, Answer answer, boolean late) {
    Status.Code code = answer.status().getCode();
    if (code == Status.Code.INTERNAL || code == Status.Code.INVALID_ARGUMENT) {
      throw new IllegalStateException("the service answered " + answer.status() + " to " + request);
    }
    switch (request) {
      case CommitBatch batch when code != Status.Code.OK -> refused(caller, batch, code, late);
      case CommitBatch batch -> committed(caller, batch, (CommitOutcomes) answer.message());
      case MoveRootRequest move when answer.message() instanceof MoveRootResponse response ->
          moved(caller, move, response.getOutcome(), late);
      case AttachRequest attach when answer.message() instanceof AttachResponse grant ->
          chronicle.note(
              grant.hasLease()
                  ? "  "
                      + caller
                      + " gets lease "
                      + grant.getLease().getToken()
                      + (attach.getUnused() ? ", unused" : "")
                  : "  " + caller + " must wait for the lease");
      case AdvanceRewriteRequest step when step.getAtEnd() && step.getClaim().getDoneBytes() > 0 ->
          chronicle.note(Effect.VOLUME_REWRITTEN, caller);
      case SettleCopiesRequest settled ->
          settled.getCopiesList().stream()
              .filter(copy -> copy.getProblem().isEmpty() && !copy.getCondemned())
              .forEach(
                  copy -> chronicle.note(Effect.COPY_CAUGHT_UP, BlobIds.decode(copy.getBlob())));
      case AccuseCopyRequest accusation ->
          chronicle.note(Effect.BAD_COPY_FOUND, BlobIds.decode(accusation.getBlob()));
      case TakeCheckpointRequest take when answer.message() instanceof CheckpointBlob first -> {
        chronicle.note("  " + caller + " takes checkpoint " + first.getCheckpoint());
        checkpointListener.accept(
            answer.messages().stream().map(CheckpointBlob.class::cast).toList());
      }
      case FinishCheckpointRequest end when code == Status.Code.OK && end.getProblem().isEmpty() ->
          chronicle.note(Effect.CHECKPOINT_STORED, end.getCheckpoint());
      case NextGcTaskRequest next when answer.message() instanceof GcTask task && task.getMore() ->
          followCollection();
      case GcTaskResult result -> followCollection();
      default -> {}
    }
  }

  private void followCollection() {
    service
        .sql()
        .sql("SELECT moved_objects, orphans, ended_uploads FROM gc_run")
        .query(row -> {
          countRise(Effect.OBJECT_COMPACTED, row.getLong(1));
          countRise(Effect.ORPHAN_FOUND, row.getLong(2));
          countRise(Effect.IDLE_UPLOAD_ENDED, row.getLong(3));
        });
  }

  /** Each collection counts from zero. */
  private void countRise(Effect effect, long figure) {
    for (long n = collected.getOrDefault(effect, 0L); n < figure; n++) {
      chronicle.note(effect, "number " + (n + 1) + " of this collection");
    }
    collected.put(effect, figure);
  }

  private void refused(Node caller, CommitBatch batch, Status.Code code, boolean late) {
    if (code == Status.Code.FAILED_PRECONDITION && closedWriters.add(batch.getWriter())) {
      chronicle.note(Effect.WRITER_EXPIRED, caller);
    }
    if (late && batch.getCommitsCount() > 0) {
      chronicle.note(Effect.LATE_COMMIT_REFUSED, caller + " " + code);
    }
  }

  private void committed(Node caller, CommitBatch batch, CommitOutcomes outcomes) {
    for (int i = 0; i < batch.getCommitsCount(); i++) {
      Commit commit = batch.getCommits(i);
      if (commit.hasResealObject() && !outcomes.getOutcomes(i).hasRefusal()) {
        chronicle.note(Effect.OBJECT_REWRITTEN, caller + " " + commit.getKey());
      }
    }
  }

  private void moved(
      Node caller, MoveRootRequest move, MoveRootResponse.Outcome outcome, boolean late) {
    chronicle.note(
        "  %s root %d under lease %d: %s"
            .formatted(caller, move.getSequence(), move.getLease().getToken(), outcome));
    if (outcome == MoveRootResponse.Outcome.FENCED && late) {
      chronicle.count(Effect.LATE_ROOT_FENCED);
    }
    if (outcome == MoveRootResponse.Outcome.APPLIED && move.getDroppedCount() > 0) {
      chronicle.count(Effect.VOLUME_COMPACTED);
    }
  }
}
