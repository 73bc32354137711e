package io.sealgate.scsi;

import io.sealgate.engine.volume.BlockDevice;
import io.sealgate.threads.WarmThreads;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.UUID;

/**
 * A thin SCSI disk (SPC-4, SBC-3) with 512-byte logical blocks, whose physical block is the
 * device's. All logins to one device must share one instance. It holds nothing that needs closing.
 */
public final class ScsiDisk implements ScsiTarget {
  /** How long a command waits for storage before BUSY: half of Linux's time-out. */
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  /**
   * What hosts know the disk by.
   *
   * @param serial random, and the same for as long as the volume exists: multipath software takes
   *     disks with one serial number for one disk
   * @param targetName the iSCSI name of the target
   */
  public record Identity(UUID serial, String targetName) {
    private static final int MAX_NAME_BYTES = 223;

    public Identity {
      if (targetName.getBytes(StandardCharsets.UTF_8).length > MAX_NAME_BYTES) {
        throw new IllegalArgumentException("a target name has at most 223 bytes: " + targetName);
      }
    }
  }

  private final Medium medium;
  private final ModePages modes;
  private final Reservations reservations;
  private static final WarmThreads THREADS =
      new WarmThreads(
          4 * TaskSet.MAX_RUNNING,
          Duration.ofMinutes(1),
          Thread.ofPlatform().name("scsi-worker").daemon().factory());

  private final TaskSet tasks = new TaskSet(THREADS);
  private final DeviceServer server;

  /**
   * Does not block.
   *
   * @throws IllegalArgumentException if the saved reservations cannot be read
   */
  public ScsiDisk(BlockDevice device, Identity identity, ReservationStore reservations) {
    this(device, identity, reservations, PATIENCE);
  }

  ScsiDisk(BlockDevice device, Identity identity, ReservationStore store, Duration patience) {
    var calls = new StorageCalls(identity.targetName(), patience);
    this.medium = new Medium(device, calls);
    this.modes = new ModePages(medium);
    this.reservations = new Reservations(store, calls);
    var commands = new CommandTable(identity, medium, modes, reservations, tasks);
    this.server = new DeviceServer(identity.targetName(), commands, medium, modes, reservations);
  }

  /** Whether the device has told of a lost cache, and no initiator has heard of it yet. */
  public boolean keepsCacheLoss() {
    return medium.keepsCacheLoss();
  }

  @Override
  public Nexus connect(String initiatorPort) {
    return connect(initiatorPort, /* readOnly= */ false);
  }

  /**
   * The same disk, for logins that may change neither its contents, its settings nor its
   * reservations.
   */
  public ScsiTarget readOnly() {
    return initiatorPort -> connect(initiatorPort, /* readOnly= */ true);
  }

  private Nexus connect(String initiatorPort, boolean readOnly) {
    var attentions = new UnitAttentions(medium);
    var nexus =
        new DiskNexus(initiatorPort, readOnly, attentions, tasks, server, modes, reservations);
    tasks.join(nexus);
    return nexus;
  }
}
