package io.sealgate.gateway.block;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.sealgate.contract.AttachResponse;
import io.sealgate.contract.BlockVolumesGrpc;
import io.sealgate.contract.BlockVolumesGrpc.BlockVolumesBlockingStub;
import io.sealgate.contract.HeartbeatRequest;
import io.sealgate.contract.HostLogin;
import io.sealgate.contract.Lease;
import io.sealgate.contract.LeaseState;
import io.sealgate.contract.SetLeaseUseRequest;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.volume.DetachedException;
import io.sealgate.gateway.metadata.MetadataClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This gateway's lease on one volume, and the calls made under it. Thread-safe.
 *
 * <p>Invariant: the lease expires here before it does at the service, since its term is counted
 * from when the renewing call was sent. An expired lease may be renewed; an ended one may not.
 */
final class VolumeLease {
  private static final Logger LOG = LoggerFactory.getLogger(VolumeLease.class);
  private static final Duration RETRY_PAUSE = Duration.ofMillis(200);

  private final AttachResponse grant;
  private final MetadataClient client;
  private final MonotonicClock clock;
  private final long termNanos;
  private final AtomicLong renewedNanos;
  private final AtomicLong sizeBytes;
  private final AtomicLong lastUseNumber = new AtomicLong();
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private final Map<Long, Runnable> evictions = new ConcurrentHashMap<>();
  private final Set<Long> endedLogins = ConcurrentHashMap.newKeySet();
  private volatile ByteString keyVersion;

  VolumeLease(AttachResponse grant, long sentNanos, MetadataClient client, MonotonicClock clock) {
    this.grant = grant;
    this.keyVersion = grant.getVolume().getKeyVersion();
    this.client = client;
    this.clock = clock;
    this.termNanos = Duration.ofMillis(grant.getLeaseMillis()).toNanos();
    this.renewedNanos = new AtomicLong(sentNanos);
    this.sizeBytes = new AtomicLong(grant.getSizeBytes());
  }

  /** The volume as it was when the lease was taken. */
  AttachResponse grant() {
    return grant;
  }

  Lease id() {
    return grant.getLease();
  }

  /** The largest size that the service has named. */
  long sizeBytes() {
    return sizeBytes.get();
  }

  /** Whether, provided that the lease is in use, no other gateway can be serving the volume. */
  boolean isValid() {
    return !hasEnded() && clock.nanos() - renewedNanos.get() < termNanos;
  }

  boolean hasEnded() {
    return ended.isDone();
  }

  /** The action runs once, on whichever thread ends the lease, and must not block. */
  @SuppressWarnings("FutureReturnValueIgnored") // The only outcome is a failure, which is logged.
  void whenEnded(Runnable action) {
    ended
        .thenRun(action)
        .exceptionally(failure -> {
          LOG.error("Could not close {}", this, failure);
          return null;
        });
  }

  /** Stops using the lease, without a word to the service. */
  void end() {
    ended.complete(null);
  }

  /** Takes the answer to a call that renews leases. Answers may come in any order. */
  void renew(LeaseState state, long sentNanos) {
    if (state.getHeld()) {
      // First, or a login could be served under a renewal that came with its end.
      state
          .getWithdrawnLoginsList()
          .forEach(id -> evictions.getOrDefault(id, () -> endLogin(id)).run());
      renewedNanos.accumulateAndGet(sentNanos, (a, b) -> a - b > 0 ? a : b);
      sizeBytes.accumulateAndGet(state.getSizeBytes(), Math::max);
    } else {
      noteLoss();
    }
  }

  /** After an {@link UnavailableException}, the service may hold either value. */
  void setInUse(boolean inUse) throws UnavailableException, DetachedException {
    setUse(SetLeaseUseRequest.newBuilder().setInUse(inUse));
  }

  /**
   * Marks the lease as in use, for this login. Whatever the outcome, the caller must end the login.
   *
   * @param evict does not block, and runs if the login is withdrawn, which may be within this call
   */
  void beginLogin(HostLogin login, Runnable evict) throws UnavailableException, DetachedException {
    evictions.put(login.getId(), evict);
    setUse(SetLeaseUseRequest.newBuilder().setInUse(true).setLogin(login));
  }

  /** Once its last command has ended. */
  void endLogin(long id) {
    evictions.remove(id);
    endedLogins.add(id);
  }

  /** Says that nothing more is sealed under any earlier version. */
  void sealsUnder(ByteString version) {
    keyVersion = version;
  }

  void describeIn(HeartbeatRequest.Builder heartbeat) {
    heartbeat
        .addLeases(id())
        .putKeyVersions(id().getToken(), keyVersion)
        .addAllEndedLogins(List.copyOf(endedLogins));
  }

  void heard(HeartbeatRequest heartbeat) {
    heartbeat.getEndedLoginsList().forEach(endedLogins::remove);
  }

  private void setUse(SetLeaseUseRequest.Builder use)
      throws UnavailableException, DetachedException {
    SetLeaseUseRequest request =
        use.setLease(id()).setNumber(lastUseNumber.incrementAndGet()).build();
    long sentNanos = clock.nanos();
    renew(call(stub -> stub.setLeaseUse(request)), sentNanos);
    checkNotEnded();
  }

  /** Makes one attempt. */
  <T> T call(Function<BlockVolumesBlockingStub, T> rpc)
      throws UnavailableException, DetachedException {
    checkNotEnded();
    return client.call(BlockVolumesGrpc::newBlockingStub, rpc);
  }

  /**
   * Repeats a change until it is answered. If it never is, the lease has ended, so that nothing in
   * memory can go on disagreeing with the database.
   */
  <T> T callUntilAnswered(Function<BlockVolumesBlockingStub, T> rpc) throws DetachedException {
    for (boolean first = true; ; first = false) {
      try {
        return call(rpc);
      } catch (UnavailableException e) {
        if (Status.fromThrowable(e).getCode() == Status.Code.INVALID_ARGUMENT) {
          LOG.error("Giving up {}: the metadata service rejects a change", this, e);
          end();
        } else {
          if (first) {
            LOG.warn("A change to {} is waiting: {}", this, e.getMessage());
          }
          clock.pause(RETRY_PAUSE);
          client.reconnectSoon();
        }
      }
    }
  }

  /** Takes the service's word on whether the lease is held. */
  void confirm(boolean held) throws DetachedException {
    if (!held) {
      noteLoss();
      checkNotEnded();
    }
  }

  void checkNotEnded() throws DetachedException {
    if (hasEnded()) {
      throw new DetachedException("the lease on " + this + " has ended");
    }
  }

  private void noteLoss() {
    if (ended.complete(null)) {
      LOG.info("Let go of {}, which was attached elsewhere, restored or deleted", this);
    }
  }

  /** No name: logs often end up in places that are trusted less than the catalog. */
  @Override
  public String toString() {
    return "volume " + id().getVolumeId();
  }
}
