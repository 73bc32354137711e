package io.sealgate.metadata.rpc;

import io.grpc.stub.StreamObserver;
import io.sealgate.contract.DeletionReport;
import io.sealgate.contract.FinishGcTaskResponse;
import io.sealgate.contract.GarbageGrpc;
import io.sealgate.contract.GcTask;
import io.sealgate.contract.GcTaskResult;
import io.sealgate.contract.NextGcTaskRequest;
import io.sealgate.contract.NominateRequest;
import io.sealgate.contract.NominateResponse;
import io.sealgate.contract.ReportDeletionResponse;
import io.sealgate.metadata.gc.GcSteps;
import org.springframework.stereotype.Component;

/** Routes the calls about garbage collections. */
@Component
final class GarbageRpc extends GarbageGrpc.GarbageImplBase {
  private final Replies replies;
  private final GcSteps steps;

  GarbageRpc(Replies replies, GcSteps steps) {
    this.replies = replies;
    this.steps = steps;
  }

  @Override
  public void nextTask(NextGcTaskRequest request, StreamObserver<GcTask> reply) {
    replies.send(reply, () -> steps.next(request));
  }

  @Override
  public void finishTask(GcTaskResult request, StreamObserver<FinishGcTaskResponse> reply) {
    replies.send(
        reply,
        () -> {
          steps.finish(request);
          return FinishGcTaskResponse.getDefaultInstance();
        });
  }

  @Override
  public void nominate(NominateRequest request, StreamObserver<NominateResponse> reply) {
    replies.send(
        reply, () -> NominateResponse.newBuilder().setGoOn(steps.nominate(request)).build());
  }

  @Override
  public void reportDeletion(DeletionReport request, StreamObserver<ReportDeletionResponse> reply) {
    replies.send(
        reply,
        () -> {
          steps.noteDeletion(request);
          return ReportDeletionResponse.getDefaultInstance();
        });
  }
}
