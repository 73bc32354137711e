package io.sealgate.metadata.rpc;

import io.grpc.Context;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.sealgate.contract.BeatRequest;
import io.sealgate.contract.BeatResponse;
import io.sealgate.contract.CheckpointBlob;
import io.sealgate.contract.CheckpointingGrpc;
import io.sealgate.contract.FinishCheckpointRequest;
import io.sealgate.contract.FinishCheckpointResponse;
import io.sealgate.contract.ShowHeadsRequest;
import io.sealgate.contract.ShowHeadsResponse;
import io.sealgate.contract.TakeCheckpointRequest;
import io.sealgate.metadata.checkpoints.Attempts;
import io.sealgate.metadata.checkpoints.CheckpointMaker;
import io.sealgate.metadata.checkpoints.Checkpoints;
import io.sealgate.metadata.checkpoints.Heads;
import io.sealgate.metadata.database.Polling;
import io.sealgate.metadata.timeline.Pulse;
import io.sealgate.metadata.timeline.Timeline;
import java.io.IOException;
import java.time.Duration;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Routes the calls about checkpoints and rollbacks. */
@Component
final class CheckpointingRpc extends CheckpointingGrpc.CheckpointingImplBase {
  /** As long as a writer may be silent. */
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private static final Duration PAUSE = Duration.ofMillis(2);

  private final Replies replies;
  private final JdbcClient jdbc;
  private final Pulse pulse;
  private final Checkpoints checkpoints;
  private final CheckpointMaker maker;
  private final Attempts attempts;
  private final Heads heads;

  CheckpointingRpc(
      Replies replies,
      JdbcClient jdbc,
      Pulse pulse,
      Checkpoints checkpoints,
      CheckpointMaker maker,
      Attempts attempts,
      Heads heads) {
    this.replies = replies;
    this.jdbc = jdbc;
    this.pulse = pulse;
    this.checkpoints = checkpoints;
    this.maker = maker;
    this.attempts = attempts;
    this.heads = heads;
  }

  @Override
  public void beat(BeatRequest request, StreamObserver<BeatResponse> reply) {
    replies.send(
        reply,
        () ->
            BeatResponse.newBuilder()
                .setWitness(pulse.beat(request.getWitness()))
                .setCheckpointDue(checkpoints.isDue())
                .setRollback(Timeline.read(jdbc).problem().orElse(""))
                .build());
  }

  @Override
  public void showHeads(ShowHeadsRequest request, StreamObserver<ShowHeadsResponse> reply) {
    replies.send(reply, () -> heads.judge(request));
  }

  @Override
  public void take(TakeCheckpointRequest request, StreamObserver<CheckpointBlob> reply) {
    replies.stream(
        reply,
        () ->
            maker.makeIfDue(blob -> {
              awaitRoom((ServerCallStreamObserver<CheckpointBlob>) reply);
              reply.onNext(blob);
            }));
  }

  /** gRPC would buffer the whole catalog for a slow backend. */
  private static void awaitRoom(ServerCallStreamObserver<CheckpointBlob> reply) throws IOException {
    Context call = Context.current();
    if (!Polling.until(PATIENCE, PAUSE, () -> call.isCancelled() || reply.isReady())
        || call.isCancelled()) {
      throw new IOException("the gateway that was storing it stopped");
    }
  }

  @Override
  public void finish(
      FinishCheckpointRequest request, StreamObserver<FinishCheckpointResponse> reply) {
    replies.send(
        reply,
        () -> {
          attempts.finish(request);
          return FinishCheckpointResponse.getDefaultInstance();
        });
  }
}
