package io.sealgate.gateway.block;

import io.sealgate.contract.BlockVolumesGrpc;
import io.sealgate.contract.ChapSecrets;
import io.sealgate.contract.FindTargetsRequest;
import io.sealgate.contract.IscsiTarget;
import io.sealgate.contract.SnapshotCopy;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.gateway.metadata.MetadataClient;
import io.sealgate.gateway.store.Chore;
import io.sealgate.gateway.store.Storage;
import io.sealgate.iscsi.Targets;
import io.sealgate.iscsi.Targets.Admission;
import io.sealgate.iscsi.Targets.Target;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A deployment's block volumes, as this gateway's iSCSI targets. */
public final class BlockTargets implements Targets, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(BlockTargets.class);
  private static final Duration READY_POLL = Duration.ofMillis(250);

  private final MetadataClient client;
  private final Storage storage;
  private final Leases leases;
  private final Attachments attachments;
  private final List<Chore> chores = new CopyOnWriteArrayList<>();
  private volatile @Nullable Portals portals;

  /** The arguments stay the caller's, and must stay open until this is closed. */
  public BlockTargets(MetadataClient client, Storage storage) {
    this.client = client;
    this.storage = storage;
    this.leases = new Leases(client, MonotonicClock.SYSTEM);
    this.attachments = new Attachments(leases, storage, MonotonicClock.SYSTEM);
  }

  /**
   * Starts the heartbeat. Returns once the service knows the portal, and no lease of a gateway that
   * died holds up a volume any more.
   */
  public void announce(Portals portals) throws InterruptedException {
    this.portals = portals;
    chores.add(
        new Chore(
            "the heartbeat",
            () -> {
              leases.heartbeat(portals);
              attachments.tend();
            }));
    // On a thread of its own too, since a heartbeat may hang while its leases expire.
    chores.add(new Chore("tending volumes", attachments::tend));
    for (boolean first = true; !isClearOfOldLeases(portals); first = false) {
      if (first) {
        LOG.info("Waiting for the leases of an earlier gateway to expire");
      }
      Thread.sleep(READY_POLL);
    }
  }

  /** How long the service has not answered the heartbeat. For use after {@link #announce}. */
  public Duration silence() {
    return leases.silence();
  }

  /** From the next heartbeat on, hosts are sent to other gateways. Those that are here stay. */
  public void sendHostsElsewhere() {
    leases.markStopping();
  }

  private boolean isClearOfOldLeases(Portals portals) {
    try {
      return leases.heartbeat(portals).isZero();
    } catch (UnavailableException loggedByTheHeartbeat) {
      return false;
    }
  }

  @Override
  public Optional<Target> named(String name) throws UnavailableException {
    return find(FindTargetsRequest.newBuilder().setIqn(name)).stream().findFirst();
  }

  @Override
  public Optional<Target> ofUser(String user) throws UnavailableException {
    return find(FindTargetsRequest.newBuilder().setChapUser(user)).stream().findFirst();
  }

  @Override
  public Optional<String> elsewhere(Target target) throws UnavailableException {
    return leases.elsewhere(target.id());
  }

  @Override
  public Optional<String> entrance() {
    return Optional.ofNullable(portals).flatMap(Portals::entrance).map(Portal::toString);
  }

  @Override
  public List<Target> open() throws UnavailableException {
    return find(FindTargetsRequest.newBuilder().setWithoutChap(true));
  }

  @Override
  public Optional<Admission> admit(Target target, String initiatorPort, Runnable evict)
      throws UnavailableException {
    return attachments.admit(target, initiatorPort, evict);
  }

  /** Names this run of the gateway in its leases. */
  public long gatewayId() {
    return leases.gateway();
  }

  /** Attaches the volume if need be, though not as in use. Empty if it is gone. */
  public Optional<LentVolume> lend(long volumeId, String iqn) throws IOException {
    return attachments.lend(volumeId, iqn);
  }

  /** Empty if the copy has been given up. */
  public Optional<SnapshotCopier> copy(Volume volume, SnapshotCopy copy) throws IOException {
    Optional<VolumeLease> lease = leases.takeUnused(copy.getCopyVolumeId());
    if (lease.isEmpty()) {
      return Optional.empty();
    }
    try {
      return Optional.of(new SnapshotCopier(storage, volume, copy, lease.get()));
    } catch (IOException | RuntimeException e) {
      lease.get().end();
      throw e;
    }
  }

  /** Flushes every volume and marks its lease unused, so that a successor waits for nothing. */
  @Override
  public void close() {
    leases.markStopping();
    attachments.close();
    chores.forEach(Chore::close);
  }

  private List<Target> find(FindTargetsRequest.Builder request) throws UnavailableException {
    return client
        .call(BlockVolumesGrpc::newBlockingStub, stub -> stub.findTargets(request.build()))
        .getTargetsList()
        .stream()
        .map(BlockTargets::decode)
        .toList();
  }

  private static Target decode(IscsiTarget target) {
    ChapSecrets chap = target.getChap();
    return new Target(
        target.getVolumeId(),
        target.getIqn(),
        target.hasChap()
            ? Optional.of(
                new Chap(
                    chap.getUser(),
                    chap.getSecret(),
                    chap.getTargetUser(),
                    chap.getTargetSecret(),
                    chap.getAccount(),
                    chap.getReadOnly()))
            : Optional.empty());
  }
}
