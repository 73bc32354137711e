package io.sealgate.gateway.live;

import com.google.common.hash.Hashing;
import io.sealgate.contract.Volume;
import io.sealgate.contract.Workload;
import io.sealgate.engine.plaintext.Access;
import io.sealgate.workload.meter.WorkloadMeter;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * A volume that this gateway is using. Thread-safe. Whoever gets it from {@link LiveVolumes#use}
 * closes it, once.
 *
 * <p>Invariant: it is dropped only while nobody uses it, and drained after that, so no count is
 * lost.
 */
public final class LiveVolume implements AutoCloseable {
  private static final int RETIRED = -1;

  private final WorkloadMeter meter;
  private final List<Companion> companions;
  private final AtomicInteger users = new AtomicInteger();
  private volatile Volume volume;
  private volatile long lastUsedNanos = System.nanoTime();

  LiveVolume(Volume volume, List<Companion> companions) {
    this.volume = volume;
    this.meter = new WorkloadMeter(volume.getBlockBytes());
    this.companions = new CopyOnWriteArrayList<>(companions);
  }

  /** An {@link Access}'s file for an object's key. It is not keyed, so it must not be stored. */
  public static long fileOf(String key) {
    return Hashing.farmHashFingerprint64().hashUnencodedChars(key).asLong();
  }

  /** The latest settings that this gateway has seen. */
  public Volume volume() {
    return volume;
  }

  public WorkloadMeter meter() {
    return meter;
  }

  /**
   * Counts a client's request that has just succeeded. Call it before the client is told.
   *
   * @param objectBytes the length of its object or part, or {@link WorkloadMeter#DISK}
   */
  public void count(Access access, long objectBytes, long startNanos) {
    long endNanos = System.nanoTime();
    meter.countRequest(access, objectBytes, startNanos, endNanos);
    for (Companion companion : companions) {
      companion.counted(access, startNanos, endNanos);
    }
  }

  /** Tells every companion of a request that moves no data. */
  public void tell(Consumer<Companion> news) {
    companions.forEach(news);
  }

  /** The companion of a type that {@link LiveVolumes#giveEach} hands out. */
  public <T extends Companion> T companion(Class<T> type) {
    for (Companion companion : companions) {
      if (type.isInstance(companion)) {
        return type.cast(companion);
      }
    }
    throw new IllegalStateException("volumes are given no " + type.getSimpleName());
  }

  /** Adds a companion to this volume alone, and tells it the present settings. */
  public synchronized void add(Companion companion) {
    companions.add(companion);
    companion.changed(volume);
  }

  public void remove(Companion companion) {
    companions.remove(companion);
  }

  @Override
  public void close() {
    lastUsedNanos = System.nanoTime();
    users.decrementAndGet();
  }

  boolean tryUse() {
    return users.getAndUpdate(count -> count == RETIRED ? RETIRED : count + 1) != RETIRED;
  }

  /** A request may bring settings that were looked up before the latest change. */
  void see(Volume seen) {
    if (isNews(seen)) {
      takeUp(seen);
    }
  }

  private boolean isNews(Volume seen) {
    Volume known = volume;
    return seen.getRevision() >= known.getRevision() && !seen.equals(known);
  }

  private synchronized void takeUp(Volume seen) {
    if (isNews(seen)) {
      meter.useBlocksOf(seen.getBlockBytes());
      companions.forEach(companion -> companion.changed(seen));
      volume = seen;
    }
  }

  void catchUp() throws IOException {
    for (Companion companion : companions) {
      companion.catchUp();
    }
  }

  long lastUsedNanos() {
    return lastUsedNanos;
  }

  /** If true, it can never be used again. */
  boolean tryRetire() {
    return companions.stream().noneMatch(Companion::isBusy) && users.compareAndSet(0, RETIRED);
  }

  Workload drain() {
    Workload.Builder workload = meter.drain().toBuilder();
    companions.forEach(companion -> companion.drainInto(workload));
    return workload.build();
  }

  void end() {
    companions.forEach(Companion::ended);
  }
}
