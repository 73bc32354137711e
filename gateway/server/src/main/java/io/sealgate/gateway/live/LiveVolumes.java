package io.sealgate.gateway.live;

import io.sealgate.contract.Volume;
import io.sealgate.contract.Workload;
import io.sealgate.contract.sums.Workloads;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/**
 * The volumes that this gateway has used lately. Thread-safe. Their settings follow each request's
 * lookup, and otherwise the metadata service's within about two seconds.
 */
public final class LiveVolumes {
  private static final Duration KEEP_IDLE = Duration.ofHours(1);

  /** Beyond this, those that were used longest ago are dropped early, unless they are busy. */
  private static final int MAX_VOLUMES = 256;

  /** A change of key waits this long for a gateway that does not answer. */
  private static final Duration SETTINGS_LEASE = Duration.ofSeconds(5);

  private record Candidate(LiveVolume volume, long idleNanos) {}

  private final Map<Long, LiveVolume> byId = new ConcurrentHashMap<>();
  private final List<Function<Volume, Companion>> companions = new CopyOnWriteArrayList<>();

  private volatile long confirmedNanos = System.nanoTime();

  /** If false, a volume may have got a new key unnoticed. Ask before looking at its settings. */
  public boolean areCurrent() {
    return System.nanoTime() - confirmedNanos < SETTINGS_LEASE.toNanos();
  }

  /** Call it once all that the service said, when asked at that time, has been taken up. */
  void confirm(long askedNanos) {
    confirmedNanos = askedNanos;
  }

  /** Gives each volume a companion. Call it before any volume is used. It must not block. */
  public void giveEach(Function<Volume, Companion> companion) {
    companions.add(companion);
  }

  /** The volume stays live until the result is closed. */
  public LiveVolume use(Volume volume) {
    while (true) {
      LiveVolume live = byId.computeIfAbsent(volume.getId(), id -> create(volume));
      if (live.tryUse()) {
        live.see(volume);
        return live;
      }
      byId.remove(volume.getId(), live);
    }
  }

  private LiveVolume create(Volume volume) {
    return new LiveVolume(volume, companions.stream().map(make -> make.apply(volume)).toList());
  }

  Optional<LiveVolume> find(long volumeId) {
    return Optional.ofNullable(byId.get(volumeId));
  }

  Map<Long, Long> revisions() {
    Map<Long, Long> revisions = new HashMap<>();
    byId.forEach((id, live) -> revisions.put(id, live.volume().getRevision()));
    return revisions;
  }

  void forgetDeleted(long volumeId) {
    Optional.ofNullable(byId.remove(volumeId)).ifPresent(LiveVolume::end);
  }

  /** Returns what was measured since the last call, by volume id, and drops idle volumes. */
  Map<Long, Workload> drain(long nowNanos) {
    List<Candidate> idlestFirst =
        byId.values().stream()
            .map(live -> new Candidate(live, nowNanos - live.lastUsedNanos()))
            .sorted(Comparator.comparingLong(Candidate::idleNanos).reversed())
            .toList();
    Map<Long, Workload> drained = new HashMap<>();
    for (Candidate candidate : idlestFirst) {
      LiveVolume live = candidate.volume();
      long id = live.volume().getId();
      boolean retired =
          (byId.size() > MAX_VOLUMES || candidate.idleNanos() > KEEP_IDLE.toNanos())
              && live.tryRetire();
      Workload workload = live.drain();
      if (!Workloads.isEmpty(workload)) {
        drained.put(id, workload);
      }
      if (retired) {
        byId.remove(id, live);
        live.end();
      }
    }
    return drained;
  }
}
