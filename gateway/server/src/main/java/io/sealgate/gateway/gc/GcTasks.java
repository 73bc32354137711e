package io.sealgate.gateway.gc;

import io.sealgate.contract.CompactVolume;
import io.sealgate.contract.GarbageGrpc;
import io.sealgate.contract.GcTask;
import io.sealgate.contract.GcTaskResult;
import io.sealgate.contract.NextGcTaskRequest;
import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.volume.DetachedException;
import io.sealgate.gateway.block.BlockTargets;
import io.sealgate.gateway.block.LentVolume;
import io.sealgate.gateway.checkpoint.HeadWatch;
import io.sealgate.gateway.metadata.MetadataClient;
import io.sealgate.gateway.metadata.RemoteKeyring.KeyGoneException;
import io.sealgate.gateway.store.Chore;
import io.sealgate.gateway.store.Storage;
import java.io.IOException;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes the steps of the deployment's garbage collection. For one thread. */
public final class GcTasks implements Chore.Work {
  private static final Logger LOG = LoggerFactory.getLogger(GcTasks.class);

  /** Attaches a block volume if need be. Empty if it is gone. */
  public interface Lender {
    Optional<LentVolume> lend(long volumeId, String iqn) throws IOException;
  }

  private final MetadataClient client;
  private final Storage storage;
  private final Lender volumes;
  private final NextGcTaskRequest request;

  /**
   * @param gatewayId names this gateway in the leases that {@code volumes} takes
   */
  public GcTasks(MetadataClient client, Storage storage, Lender volumes, long gatewayId) {
    this.client = client;
    this.storage = storage;
    this.volumes = volumes;
    this.request =
        NextGcTaskRequest.newBuilder().setReader(client.reporterId()).setGateway(gatewayId).build();
  }

  public static Chore start(MetadataClient client, Storage storage, BlockTargets targets) {
    return new Chore(
        "compacting and looking for orphans",
        new GcTasks(client, storage, targets::lend, targets.gatewayId()));
  }

  @Override
  public void run() throws UnavailableException {
    boolean more = true;
    while (more && !Thread.currentThread().isInterrupted()) {
      more = step();
    }
  }

  /** Takes one step, if a collection is under way. Returns whether the next can follow at once. */
  public boolean step() throws UnavailableException {
    GcTask task = client.call(GarbageGrpc::newBlockingStub, stub -> stub.nextTask(request));
    if (task.getWorkCase() == GcTask.WorkCase.WORK_NOT_SET) {
      return task.getMore();
    }
    GcTaskResult result = attempt(task).setToken(task.getToken()).build();
    // What failed because this gateway is stopping is left to the next.
    if (!Thread.currentThread().isInterrupted()) {
      client.call(GarbageGrpc::newBlockingStub, stub -> stub.finishTask(result));
    }
    return true;
  }

  private GcTaskResult.Builder attempt(GcTask task) {
    try {
      return switch (task.getWorkCase()) {
        case MOVE_OBJECTS -> new ObjectMoves(storage.resealer()).run(task.getMoveObjects());
        case COMPACT_VOLUME -> compact(task.getCompactVolume());
        case LIST_BLOBS -> {
          new Nominations(client, new HeadWatch(client, storage.backends()), task.getToken())
              .run(storage.backends().sides().all(), task.getListBlobs());
          yield GcTaskResult.newBuilder();
        }
        case WORK_NOT_SET -> throw new IllegalArgumentException("the task has no work");
      };
    } catch (IOException | RuntimeException e) {
      LOG.warn(
          "A step of a garbage collection failed: {}",
          e.getMessage(),
          e instanceof RuntimeException ? e : null);
      return GcTaskResult.newBuilder().setProblem(String.valueOf(e.getMessage()));
    }
  }

  private GcTaskResult.Builder compact(CompactVolume task) throws IOException {
    GcTaskResult.Builder result = GcTaskResult.newBuilder();
    try {
      Optional<LentVolume> lent = volumes.lend(task.getVolumeId(), task.getIqn());
      if (lent.isEmpty()) {
        return result;
      }
      try (LentVolume volume = lent.get()) {
        return volume.compact() ? result.setCompacted(1) : result.setDamaged(1);
      }
    } catch (DetachedException | KeyGoneException takenOverOrDeleted) {
      return result;
    } catch (IntegrityException recorded) {
      return result.setDamaged(1);
    }
  }
}
