package io.sealgate.scsi;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One login to a disk: enters its commands, and carries out its task management functions. */
final class DiskNexus implements Nexus {
  private final String port;
  private final boolean readOnly;
  private final UnitAttentions attentions;
  private final TaskSet tasks;
  private final DeviceServer server;
  private final ModePages modes;
  private final Reservations reservations;
  private final AtomicReference<@Nullable Task> unheardCacheLoss = new AtomicReference<>();

  DiskNexus(
      String port,
      boolean readOnly,
      UnitAttentions attentions,
      TaskSet tasks,
      DeviceServer server,
      ModePages modes,
      Reservations reservations) {
    this.port = port;
    this.readOnly = readOnly;
    this.attentions = attentions;
    this.tasks = tasks;
    this.server = server;
    this.modes = modes;
    this.reservations = reservations;
  }

  String port() {
    return port;
  }

  boolean isReadOnly() {
    return readOnly;
  }

  UnitAttentions attentions() {
    return attentions;
  }

  /** The task whose status tells of a lost cache, until the initiator has received it. */
  AtomicReference<@Nullable Task> unheardCacheLoss() {
    return unheardCacheLoss;
  }

  @Override
  public Task enter(long lun, byte[] cdb, Task.Attribute attribute, Task.Listener listener) {
    Plan plan = server.decode(lun, new Cdb(cdb));
    var task = new DiskTask(tasks, server, plan, new Request(this, lun), attribute, listener);
    return tasks.add(task) ? task : new RefusedTask(listener, !tasks.isJoined(this));
  }

  @Override
  public CompletableFuture<Void> abortTaskSet() {
    return tasks.abort(request -> request.nexus().equals(this));
  }

  @Override
  public CompletableFuture<Void> clearTaskSet() {
    return readOnly ? abortTaskSet() : tasks.clear(this, request -> true);
  }

  @Override
  public CompletableFuture<Void> resetLogicalUnit() {
    if (readOnly) {
      attentions.raise(SenseCode.BUS_DEVICE_RESET_FUNCTION_OCCURRED);
      return abortTaskSet();
    }
    tasks.raise(SenseCode.BUS_DEVICE_RESET_FUNCTION_OCCURRED, nexus -> true);
    CompletableFuture<Void> aborted = tasks.abort(request -> true);
    long reserve = reservations.reservesTaken();
    modes.set(ModePages.Settings.DEFAULT);
    return aborted.thenRun(() -> reservations.dropReserve(reserve));
  }

  /** The RESERVE goes last, so that no write of this nexus lands under another's. */
  @Override
  public CompletableFuture<Void> close() {
    tasks.leave(this);
    return abortTaskSet()
        .thenRun(() -> {
          if (unheardCacheLoss.getAndSet(null) != null) {
            server.keepUntold(this, SenseCode.WRITE_ERROR);
          }
          reservations.dropReserveOf(this);
        });
  }
}
