package io.sealgate.gateway.block;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.sealgate.contract.AttachRequest;
import io.sealgate.contract.AttachResponse;
import io.sealgate.contract.BlockVolumesGrpc;
import io.sealgate.contract.HeartbeatRequest;
import io.sealgate.contract.HeartbeatResponse;
import io.sealgate.contract.Lease;
import io.sealgate.contract.LeaseState;
import io.sealgate.contract.ListHeldBlobsRequest;
import io.sealgate.contract.ListHeldBlobsResponse;
import io.sealgate.contract.MoveRootRequest;
import io.sealgate.contract.MoveRootResponse;
import io.sealgate.contract.MoveRootResponse.Outcome;
import io.sealgate.contract.SaveReservationsRequest;
import io.sealgate.contract.SetLeaseUseRequest;
import io.sealgate.contract.Volume;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** The metadata service's side of one block volume, with faults at moments of a test's choosing. */
final class FakeVolumeService extends BlockVolumesGrpc.BlockVolumesImplBase {
  static final long VOLUME_ID = 7;
  static final Duration TERM = Duration.ofSeconds(10);

  /** What the next calls to attach are told to wait. */
  final Queue<Duration> waits = new ConcurrentLinkedQueue<>();

  /** The next calls take effect, but their callers get these instead of the answer. */
  final Queue<Status> lostAnswers = new ConcurrentLinkedQueue<>();

  final List<MoveRootRequest> moves = new CopyOnWriteArrayList<>();
  final List<SaveReservationsRequest> saves = new CopyOnWriteArrayList<>();
  volatile Runnable whileAnswering = () -> {};
  volatile boolean away;
  volatile boolean refusesBlobs;
  volatile boolean writeBack;
  volatile long sizeBytes = 1 << 20;
  volatile long token;
  volatile boolean inUse;
  volatile boolean cacheLost;
  volatile int leasesInLastHeartbeat;
  private ByteString root = ByteString.EMPTY;
  private long sequence;
  private long useNumber;

  /** Voids the lease, as another gateway or a restore does. */
  synchronized void passLeaseOn() {
    cacheLost |= writeBack && inUse && useNumber > 0;
    token++;
    inUse = false;
    useNumber = 0;
  }

  @Override
  public void attach(AttachRequest request, StreamObserver<AttachResponse> reply) {
    if (request.getVolumeId() != VOLUME_ID) {
      reply.onError(Status.NOT_FOUND.asRuntimeException());
      return;
    }
    answer(
        reply,
        () -> {
          Duration wait = waits.poll();
          return wait == null
              ? grant(request)
              : AttachResponse.newBuilder().setWaitMillis(wait.toMillis()).build();
        });
  }

  private AttachResponse grant(AttachRequest request) {
    passLeaseOn();
    inUse = !request.getUnused();
    ByteString sixteenBytes = ByteString.copyFrom(new byte[16]);
    return AttachResponse.newBuilder()
        .setLease(Lease.newBuilder().setVolumeId(VOLUME_ID).setToken(token))
        .setLeaseMillis(TERM.toMillis())
        .setVolume(
            Volume.newBuilder()
                .setId(VOLUME_ID)
                .setScheme("merkle")
                .setBlockBytes(4096)
                .setKeyVersion(sixteenBytes))
        .setSizeBytes(sizeBytes)
        .setWriteBack(writeBack)
        .setCacheLost(cacheLost)
        .setSerial(sixteenBytes)
        .setRoot(root)
        .setSequence(sequence)
        .build();
  }

  @Override
  public void setLeaseUse(SetLeaseUseRequest request, StreamObserver<LeaseState> reply) {
    answer(
        reply,
        () -> {
          if (holds(request.getLease()) && request.getNumber() > useNumber) {
            useNumber = request.getNumber();
            inUse = request.getInUse();
          }
          return state(request.getLease());
        });
  }

  @Override
  public void heartbeat(HeartbeatRequest request, StreamObserver<HeartbeatResponse> reply) {
    answer(
        reply,
        () -> {
          leasesInLastHeartbeat = request.getLeasesCount();
          return HeartbeatResponse.newBuilder()
              .addAllLeases(request.getLeasesList().stream().map(this::state).toList())
              .build();
        });
  }

  @Override
  public void moveRoot(MoveRootRequest request, StreamObserver<MoveRootResponse> reply) {
    answer(reply, () -> MoveRootResponse.newBuilder().setOutcome(move(request)).build());
  }

  private Outcome move(MoveRootRequest request) {
    moves.add(request);
    boolean repeat = request.getSequence() == sequence && request.getRoot().equals(root);
    if (!holds(request.getLease()) || !(repeat || request.getSequence() == sequence + 1)) {
      return Outcome.FENCED;
    }
    if (refusesBlobs) {
      return Outcome.BLOB_REFUSED;
    }
    root = request.getRoot();
    sequence = request.getSequence();
    return Outcome.APPLIED;
  }

  @Override
  public void listHeldBlobs(
      ListHeldBlobsRequest request, StreamObserver<ListHeldBlobsResponse> reply) {
    answer(
        reply,
        () -> ListHeldBlobsResponse.newBuilder().setLease(state(request.getLease())).build());
  }

  @Override
  public void saveReservations(SaveReservationsRequest request, StreamObserver<LeaseState> reply) {
    answer(
        reply,
        () -> {
          saves.add(request);
          return state(request.getLease());
        });
  }

  @Override
  public void clearCacheLoss(Lease lease, StreamObserver<LeaseState> reply) {
    answer(
        reply,
        () -> {
          cacheLost = cacheLost && !holds(lease);
          return state(lease);
        });
  }

  private boolean holds(Lease lease) {
    return lease.getToken() == token;
  }

  private LeaseState state(Lease lease) {
    return LeaseState.newBuilder().setHeld(holds(lease)).setSizeBytes(sizeBytes).build();
  }

  private synchronized <T> void answer(StreamObserver<T> reply, Supplier<T> work) {
    if (away) {
      reply.onError(Status.UNAVAILABLE.asRuntimeException());
      return;
    }
    T answer = work.get();
    whileAnswering.run();
    Status lost = lostAnswers.poll();
    if (lost == null) {
      reply.onNext(answer);
      reply.onCompleted();
    } else {
      reply.onError(lost.asRuntimeException());
    }
  }
}
