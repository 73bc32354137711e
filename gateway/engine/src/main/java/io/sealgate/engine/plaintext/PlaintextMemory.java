package io.sealgate.engine.plaintext;

import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;

/**
 * The plaintext that all of a gateway's volumes keep, under one limit. Thread-safe.
 *
 * <p>One lock covers every volume, and blocks are copied under it. So no block is wiped or reused
 * while a reader copies it, and a call that wipes has finished when it returns. A volume that keeps
 * nothing does not take the lock.
 */
public final class PlaintextMemory {
  /** How long a block may await its reuse when too few requests come to reach the threshold. */
  public static final Duration IDLE_LIMIT = Duration.ofSeconds(60);

  final Object lock = new Object();
  final Slabs slabs;
  final LinkedHashSet<KeptBlock> evictionOrder = new LinkedHashSet<>();
  final Set<VolumePlaintext> volumes = new HashSet<>();
  final LongSupplier nanoClock;

  /** Takes memory outside the heap as blocks are kept. Each takes a multiple of 4 KiB. */
  public PlaintextMemory(long limitBytes) {
    this(limitBytes, System::nanoTime);
  }

  public PlaintextMemory(long limitBytes, LongSupplier nanoClock) {
    if (limitBytes < 0) {
      throw new IllegalArgumentException("a memory limit cannot be " + limitBytes + " bytes");
    }
    this.slabs = new Slabs(limitBytes);
    this.nanoClock = nanoClock;
  }

  /** Opens a volume that keeps nothing until it is given a policy. */
  public VolumePlaintext open() {
    VolumePlaintext volume = new VolumePlaintext(this);
    synchronized (lock) {
      volumes.add(volume);
    }
    return volume;
  }

  public int openVolumes() {
    synchronized (lock) {
      return volumes.size();
    }
  }

  /** Enforces {@link #IDLE_LIMIT}. Nothing else does, so call it every second or so. */
  public void wipeIdle() {
    long oldestNanos = nanoClock.getAsLong() - IDLE_LIMIT.toNanos();
    List<VolumePlaintext> open;
    synchronized (lock) {
      open = List.copyOf(volumes);
    }
    open.forEach(volume -> volume.wipeUnusedSince(oldestNanos));
  }
}
