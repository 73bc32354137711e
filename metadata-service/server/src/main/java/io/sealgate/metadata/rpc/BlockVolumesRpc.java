package io.sealgate.metadata.rpc;

import io.grpc.Context;
import io.grpc.stub.StreamObserver;
import io.sealgate.contract.AttachRequest;
import io.sealgate.contract.AttachResponse;
import io.sealgate.contract.BlockVolumesGrpc;
import io.sealgate.contract.FindTargetsRequest;
import io.sealgate.contract.FindTargetsResponse;
import io.sealgate.contract.HeartbeatRequest;
import io.sealgate.contract.HeartbeatResponse;
import io.sealgate.contract.Lease;
import io.sealgate.contract.LeaseState;
import io.sealgate.contract.ListHeldBlobsRequest;
import io.sealgate.contract.ListHeldBlobsResponse;
import io.sealgate.contract.MoveRootRequest;
import io.sealgate.contract.MoveRootResponse;
import io.sealgate.contract.PlaceRequest;
import io.sealgate.contract.PlaceResponse;
import io.sealgate.contract.ReportVolumeDamageRequest;
import io.sealgate.contract.SaveReservationsRequest;
import io.sealgate.contract.SetLeaseUseRequest;
import io.sealgate.metadata.blocks.Heartbeats;
import io.sealgate.metadata.blocks.HeldBlobs;
import io.sealgate.metadata.blocks.Leases;
import io.sealgate.metadata.blocks.Placement;
import io.sealgate.metadata.blocks.RootMoves;
import io.sealgate.metadata.events.DamagedRanges;
import io.sealgate.metadata.volumes.IscsiTargets;
import org.springframework.stereotype.Component;

/** Routes each call about block volumes to the package that owns its subject. */
@Component
final class BlockVolumesRpc extends BlockVolumesGrpc.BlockVolumesImplBase {
  private final Replies replies;

  private final IscsiTargets targets;
  private final Placement placement;
  private final Leases leases;
  private final Heartbeats heartbeats;
  private final RootMoves rootMoves;
  private final HeldBlobs heldBlobs;
  private final DamagedRanges damagedRanges;

  BlockVolumesRpc(
      Replies replies,
      IscsiTargets targets,
      Placement placement,
      Leases leases,
      Heartbeats heartbeats,
      RootMoves rootMoves,
      HeldBlobs heldBlobs,
      DamagedRanges damagedRanges) {
    this.replies = replies;

    this.targets = targets;
    this.placement = placement;
    this.leases = leases;
    this.heartbeats = heartbeats;
    this.rootMoves = rootMoves;
    this.heldBlobs = heldBlobs;
    this.damagedRanges = damagedRanges;
  }

  @Override
  public void findTargets(FindTargetsRequest request, StreamObserver<FindTargetsResponse> reply) {
    replies.send(
        reply, () -> FindTargetsResponse.newBuilder().addAllTargets(targets.find(request)).build());
  }

  @Override
  public void place(PlaceRequest request, StreamObserver<PlaceResponse> reply) {
    replies.send(
        reply,
        () ->
            PlaceResponse.newBuilder()
                .setPortal(placement.portalFor(request.getVolumeId(), request.getGateway()))
                .build());
  }

  @Override
  public void attach(AttachRequest request, StreamObserver<AttachResponse> reply) {
    replies.send(reply, () -> leases.attach(request, Context.current()::isCancelled));
  }

  @Override
  public void setLeaseUse(SetLeaseUseRequest request, StreamObserver<LeaseState> reply) {
    replies.send(reply, () -> leases.setUse(request));
  }

  @Override
  public void heartbeat(HeartbeatRequest request, StreamObserver<HeartbeatResponse> reply) {
    replies.send(reply, () -> heartbeats.receive(request));
  }

  @Override
  public void moveRoot(MoveRootRequest request, StreamObserver<MoveRootResponse> reply) {
    replies.sendLater(
        reply, () -> MoveRootResponse.newBuilder().setOutcome(rootMoves.apply(request)).build());
  }

  @Override
  public void listHeldBlobs(
      ListHeldBlobsRequest request, StreamObserver<ListHeldBlobsResponse> reply) {
    replies.send(reply, () -> heldBlobs.list(request));
  }

  @Override
  public void saveReservations(SaveReservationsRequest request, StreamObserver<LeaseState> reply) {
    replies.send(reply, () -> leases.saveReservations(request));
  }

  @Override
  public void clearCacheLoss(Lease request, StreamObserver<LeaseState> reply) {
    replies.send(reply, () -> leases.clearCacheLoss(request));
  }

  @Override
  public void reportVolumeDamage(
      ReportVolumeDamageRequest request, StreamObserver<LeaseState> reply) {
    replies.send(
        reply,
        () -> {
          LeaseState state = leases.state(request.getLease());
          if (state.getHeld()) {
            damagedRanges.record(request);
          }
          return state;
        });
  }
}
