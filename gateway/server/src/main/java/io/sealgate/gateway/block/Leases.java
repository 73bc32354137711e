package io.sealgate.gateway.block;

import io.grpc.Status;
import io.sealgate.contract.AttachRequest;
import io.sealgate.contract.AttachResponse;
import io.sealgate.contract.BlockVolumesGrpc;
import io.sealgate.contract.HeartbeatRequest;
import io.sealgate.contract.HeartbeatResponse;
import io.sealgate.contract.PlaceRequest;
import io.sealgate.engine.UnavailableException;
import io.sealgate.gateway.metadata.MetadataClient;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Takes leases for one run of a gateway, and renews each until it ends. Thread-safe. */
final class Leases {
  /** Well within the 15 s that Linux gives a login. */
  static final Duration LONGEST_WAIT = Duration.ofSeconds(3);

  /** Leaves time for another within a lease's term. */
  private static final Duration HEARTBEAT_DEADLINE = Duration.ofSeconds(4);

  private final MetadataClient client;
  private final MonotonicClock clock;
  private final long gateway = new SecureRandom().nextLong();
  private final Set<VolumeLease> held = ConcurrentHashMap.newKeySet();
  private volatile boolean stopping;
  private volatile long heardNanos;

  Leases(MetadataClient client, MonotonicClock clock) {
    this.client = client;
    this.clock = clock;
  }

  /** Waits for another gateway's lease only if it is nearly over. Empty if the volume is gone. */
  Optional<VolumeLease> take(long volumeId) throws UnavailableException {
    return take(AttachRequest.newBuilder().setVolumeId(volumeId), LONGEST_WAIT);
  }

  /** For work without a host, which waits for no lease that is in use. */
  Optional<VolumeLease> takeUnused(long volumeId) throws UnavailableException {
    return take(AttachRequest.newBuilder().setVolumeId(volumeId).setUnused(true), Duration.ZERO);
  }

  /** The portal of another gateway that should serve the volume. */
  Optional<String> elsewhere(long volumeId) throws UnavailableException {
    PlaceRequest request =
        PlaceRequest.newBuilder().setVolumeId(volumeId).setGateway(gateway).build();
    return Optional.of(
            client.call(BlockVolumesGrpc::newBlockingStub, stub -> stub.place(request)).getPortal())
        .filter(portal -> !portal.isEmpty());
  }

  /** Later heartbeats ask that no more hosts be sent here. */
  void markStopping() {
    stopping = true;
  }

  /** Since the last heartbeat that was answered, of which there must have been one. */
  Duration silence() {
    return clock.since(heardNanos);
  }

  long gateway() {
    return gateway;
  }

  private Optional<VolumeLease> take(AttachRequest.Builder wanted, Duration patience)
      throws UnavailableException {
    AttachRequest request = wanted.setGateway(gateway).build();
    long startNanos = clock.nanos();
    while (true) {
      long sentNanos = clock.nanos();
      AttachResponse answer;
      try {
        answer = client.call(BlockVolumesGrpc::newBlockingStub, stub -> stub.attach(request));
      } catch (UnavailableException e) {
        if (Status.fromThrowable(e).getCode() == Status.Code.NOT_FOUND) {
          return Optional.empty();
        }
        throw e;
      }
      if (answer.getWaitMillis() == 0) {
        VolumeLease lease = new VolumeLease(answer, sentNanos, client, clock);
        held.add(lease);
        lease.whenEnded(() -> held.remove(lease));
        return Optional.of(lease);
      }
      Duration wait = Duration.ofMillis(answer.getWaitMillis());
      if (clock.since(startNanos).plus(wait).compareTo(patience) > 0) {
        throw new UnavailableException(
            "another gateway is serving volume " + request.getVolumeId());
      }
      clock.pause(wait);
    }
  }

  /** Returns how much longer a gateway that went before this one may hold up some volume. */
  Duration heartbeat(Portals portals) throws UnavailableException {
    List<VolumeLease> leases = List.copyOf(held);
    HeartbeatRequest.Builder draft =
        HeartbeatRequest.newBuilder()
            .setGateway(gateway)
            .setPortal(portals.own().toString())
            .setSharedPortal(Objects.toString(portals.shared(), ""))
            .setStopping(stopping);
    leases.forEach(lease -> lease.describeIn(draft));
    HeartbeatRequest request = draft.build();
    long sentNanos = clock.nanos();
    HeartbeatResponse answer;
    try {
      answer =
          client.call(
              BlockVolumesGrpc::newBlockingStub,
              stub -> stub.withDeadlineAfter(HEARTBEAT_DEADLINE).heartbeat(request));
    } catch (UnavailableException e) {
      if (Status.fromThrowable(e).getCode() == Status.Code.DEADLINE_EXCEEDED) {
        // That replica may be gone without a word, and leases expire before keep-alive notices.
        client.reconnectAfresh();
      }
      client.reconnectSoon();
      throw e;
    }
    heardNanos = sentNanos;
    for (int i = 0; i < leases.size(); i++) {
      leases.get(i).heard(request);
      leases.get(i).renew(answer.getLeases(i), sentNanos);
    }
    return Duration.ofMillis(answer.getStaleLeaseMillis());
  }
}
