package io.sealgate.gateway.store;

import io.sealgate.contract.Traffic;
import io.sealgate.contract.Volume;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts each volume's requests between two reports. Thread-safe. */
public final class TrafficCounter {
  private final Map<Long, Traffic.Builder> byVolume = new HashMap<>();

  public synchronized void countRead(Volume volume, long bytes) {
    Traffic.Builder traffic = of(volume);
    traffic.setReads(traffic.getReads() + 1).setReadBytes(traffic.getReadBytes() + bytes);
  }

  public synchronized void countWrite(Volume volume, long bytes) {
    Traffic.Builder traffic = of(volume);
    traffic.setWrites(traffic.getWrites() + 1).setWrittenBytes(traffic.getWrittenBytes() + bytes);
  }

  synchronized List<Traffic> drain() {
    List<Traffic> drained = byVolume.values().stream().map(Traffic.Builder::build).toList();
    byVolume.clear();
    return drained;
  }

  private Traffic.Builder of(Volume volume) {
    return byVolume.computeIfAbsent(volume.getId(), id -> Traffic.newBuilder().setVolumeId(id));
  }
}
