package io.sealgate.gateway.gc;

import com.google.protobuf.ByteString;
import io.sealgate.contract.GcTaskResult;
import io.sealgate.contract.MoveObjects;
import io.sealgate.contract.MoveObjects.Twins;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.ResealObject.Twin;
import io.sealgate.contract.Volume;
import io.sealgate.gateway.metadata.RemoteKeyring.KeyGoneException;
import io.sealgate.gateway.store.DamagedException;
import io.sealgate.gateway.store.ObjectResealer;
import io.sealgate.gateway.store.RefusedException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Empties shared blobs, by sealing their objects again. For one task. */
final class ObjectMoves {
  /** Objects that are under way together share their new blob and their commit. */
  private static final int IN_FLIGHT = 32;

  private final ObjectResealer resealer;
  private final LongAdder moved = new LongAdder();
  private final LongAdder damaged = new LongAdder();
  private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();

  ObjectMoves(ObjectResealer resealer) {
    this.resealer = resealer;
  }

  /** Begins no further object once one has failed. */
  GcTaskResult.Builder run(MoveObjects task) throws IOException {
    try (ExecutorService pool =
        Executors.newFixedThreadPool(
            IN_FLIGHT, Thread.ofPlatform().name("gc-move").daemon().factory())) {
      for (Twins twins : task.getTwinsList()) {
        pool.execute(() -> {
          try {
            if (failure.get() == null) {
              move(task.getVolumesOrThrow(twins.getVolumeId()), twins.getObjectsList());
            }
          } catch (IOException | RuntimeException e) {
            failure.compareAndSet(null, e);
          }
        });
      }
    }
    Exception first = failure.get();
    if (first != null) {
      throw new IOException(first.getMessage(), first);
    }
    return GcTaskResult.newBuilder().setCompacted(moved.sum()).setDamaged(damaged.sum());
  }

  private void move(Volume volume, List<ObjectEntry> twins) throws IOException {
    Twin movedTwin = null;
    try {
      for (ObjectEntry object : twins) {
        if (movedTwin != null && resealer.share(volume, object, movedTwin)) {
          moved.increment();
          continue;
        }
        Optional<ByteString> root = resealer.reseal(volume, object, (offset, length) -> {});
        if (root.isPresent()) {
          moved.increment();
          movedTwin = ObjectResealer.twin(object, root.get());
        }
      }
    } catch (DamagedException recordedOrLogged) {
      damaged.increment();
    } catch (KeyGoneException volumeDeleted) {
      // Its objects need no moving.
    } catch (RefusedException e) {
      if (e.refusal() != Refusal.KEY_REPLACED) {
        throw e;
      }
    }
  }
}
