package io.sealgate.gateway.block;

import io.sealgate.contract.HostLogin;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.volume.BlockVolume;
import io.sealgate.engine.volume.DetachedException;
import io.sealgate.iscsi.Targets.Admission;
import io.sealgate.scsi.ScsiDisk;
import io.sealgate.scsi.ScsiTarget;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One volume under one lease, and the hosts that are logged in to it. Thread-safe.
 *
 * <p>Invariant: the service has the lease as in use whenever a host is logged in or a write is not
 * flushed. Logins end when the lease expires, but the volume and its write cache stay until the
 * lease is known to be lost, since an outage of the service expires it too.
 */
final class Attachment {
  /** Spares a host that comes straight back the replay, and a cold cache. */
  static final Duration KEEP_IDLE = Duration.ofSeconds(30);

  /** Linux gives a logout 15 s. */
  private static final Duration LOGOUT_PATIENCE = Duration.ofSeconds(10);

  private static final Logger LOG = LoggerFactory.getLogger(Attachment.class);
  private static final Executor RELEASERS =
      task -> Thread.ofPlatform().name("volume-release").daemon().start(task);

  private final VolumeLease lease;
  private final BlockVolume volume;
  private final Resealing resealing;
  private final HostDevice device;
  private final ScsiDisk disk;
  private final MonotonicClock clock;

  /** Held for each change of the lease's use, and so for as long as a call to the service takes. */
  private final Lock turn;

  private final Set<Login> logins = ConcurrentHashMap.newKeySet();
  private final AtomicLong loginsEver = new AtomicLong();
  private volatile boolean mayBeInUse;
  private volatile boolean releaseFailing;
  private CompletableFuture<Boolean> release = CompletableFuture.completedFuture(false);
  private long lastBusyNanos;

  Attachment(
      VolumeLease lease,
      boolean inUse,
      BlockVolume volume,
      Resealing resealing,
      HostDevice device,
      ScsiDisk disk,
      Lock turn,
      MonotonicClock clock) {
    this.lease = lease;
    this.mayBeInUse = inUse;
    this.volume = volume;
    this.resealing = resealing;
    this.device = device;
    this.disk = disk;
    this.turn = turn;
    this.clock = clock;
    this.lastBusyNanos = clock.nanos();
  }

  /** The caller holds the turn. */
  Admission admit(HostLogin host, Runnable evict) throws UnavailableException, DetachedException {
    closeIfDetached();
    mayBeInUse = true;
    Login login = new Login(host, evict);
    try {
      lease.beginLogin(host, login::evict);
      if (login.over.get()) {
        throw new UnavailableException("the login's user has lost the right to it");
      }
    } catch (UnavailableException | DetachedException e) {
      lease.endLogin(host.getId());
      throw e;
    }
    followSize();
    logins.add(login);
    loginsEver.incrementAndGet();
    // Checked after the login is added, so that it is either refused here or evicted.
    lease.checkNotEnded();
    return login;
  }

  /** The caller holds the turn. */
  LentVolume lend() throws DetachedException {
    closeIfDetached();
    lease.checkNotEnded();
    followSize();
    return resealing.lend();
  }

  /** Takes whichever step is due. Does not block. */
  synchronized void tend() {
    closeIfDetached();
    followSize();
    resealing.followSoon();
    if (!lease.isValid() && evictAll()) {
      LOG.warn("Ended the logins to {}: its lease could not be renewed in time", lease);
    }
    if (mayBeInUse && logins.isEmpty() && release.isDone()) {
      release = CompletableFuture.supplyAsync(this::release, RELEASERS);
    }
    if (mayBeInUse || resealing.isLent() || !volume.isTidy()) {
      lastBusyNanos = clock.nanos();
    } else if (clock.since(lastBusyNanos).compareTo(KEEP_IDLE) >= 0 && turn.tryLock()) {
      try {
        if (!mayBeInUse && !resealing.isLent()) {
          close();
        }
      } finally {
        turn.unlock();
      }
    }
  }

  /** Whether all is flushed, and the service knows that another gateway need not wait. */
  boolean isReleased() {
    return !mayBeInUse;
  }

  /** Returns whether any login was left to evict. Does not block. */
  boolean evictAll() {
    boolean any = false;
    for (Login login : logins) {
      any |= login.evict();
    }
    return any;
  }

  /** Stops at once and flushes nothing. */
  void close() {
    lease.end();
  }

  /** The lease stays in use at the service, so the next attach tells of any lost cache. */
  private void closeIfDetached() {
    if (volume.isDetached() && !lease.hasEnded()) {
      LOG.error("Gave up {} after a fault; the next login attaches it afresh", lease);
      close();
    }
  }

  private synchronized void followSize() {
    long sizeBytes = lease.sizeBytes();
    if (sizeBytes > volume.sizeBytes()) {
      volume.growTo(sizeBytes);
    }
  }

  /** Queues behind any release under way, which may have flushed before the last writes. */
  private synchronized CompletableFuture<Boolean> releaseAfterLogout() {
    release = release.thenApplyAsync(earlier -> release(), RELEASERS);
    return release;
  }

  /** Returns whether it marked the lease unused. It flushes without the turn, to let logins in. */
  private boolean release() {
    long loginsBefore = loginsEver.get();
    if (!mayBeInUse || !logins.isEmpty()) {
      return false;
    }
    try {
      settle();
      releaseFailing = false;
      return markUnused(loginsBefore);
    } catch (IOException | RuntimeException e) {
      if (!releaseFailing && !lease.hasEnded()) {
        LOG.warn(
            "Keeping {} in use for now: {}",
            lease,
            e.getMessage(),
            e instanceof RuntimeException ? e : null);
      }
      releaseFailing = true;
      return false;
    }
  }

  private void settle() throws IOException {
    try {
      volume.settle();
    } catch (UnavailableException e) {
      // Figures that are out of date must not keep a volume on a full backend from being deleted.
      volume.flush();
    }
  }

  private boolean markUnused(long loginsBefore) throws UnavailableException, DetachedException {
    turn.lock();
    try {
      if (loginsEver.get() != loginsBefore) {
        return false;
      }
      // Any sooner would gain nothing: a lease that ends while in use counts as a new loss.
      if (device.hasReportedCacheLoss() && !disk.keepsCacheLoss()) {
        lease.confirm(lease.call(stub -> stub.clearCacheLoss(lease.id())).getHeld());
      }
      lease.setInUse(false);
      mayBeInUse = false;
      return true;
    } finally {
      turn.unlock();
    }
  }

  private final class Login implements Admission {
    private final Runnable disconnect;
    private final AtomicBoolean over = new AtomicBoolean();

    private final HostLogin host;

    Login(HostLogin host, Runnable disconnect) {
      this.host = host;
      this.disconnect = disconnect;
    }

    boolean evict() {
      boolean first = over.compareAndSet(false, true);
      if (first) {
        disconnect.run();
      }
      return first;
    }

    @Override
    public ScsiTarget device() {
      return host.getReadOnly() ? disk.readOnly() : disk;
    }

    @Override
    public boolean mayReply() {
      return !over.get() && lease.isValid();
    }

    // The logout's answer waits for the release, so that the host's next command, such as a
    // restore, finds the volume free.
    @Override
    public void close() {
      boolean awaited = mayReply();
      over.set(true);
      logins.remove(this);
      lease.endLogin(host.getId());
      if (logins.isEmpty()) {
        CompletableFuture<Boolean> released = releaseAfterLogout();
        if (awaited) {
          released
              .copy()
              .completeOnTimeout(false, LOGOUT_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
              .join();
        }
      }
    }
  }
}
