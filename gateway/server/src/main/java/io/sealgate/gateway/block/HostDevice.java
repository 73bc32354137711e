package io.sealgate.gateway.block;

import io.sealgate.contract.AttachResponse;
import io.sealgate.contract.Volume;
import io.sealgate.engine.volume.BlockDevice;
import io.sealgate.engine.volume.CacheLostException;
import io.sealgate.gateway.store.TrafficCounter;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;

/** A volume as hosts use it: their traffic is counted, and they learn of a lost write cache. */
final class HostDevice implements BlockDevice {
  private final BlockDevice device;
  private final Volume volume;
  private final TrafficCounter traffic;
  private final boolean cacheLost;
  private final AtomicBoolean lossReported = new AtomicBoolean();

  HostDevice(BlockDevice device, AttachResponse grant, TrafficCounter traffic) {
    this.device = device;
    this.volume = grant.getVolume();
    this.traffic = traffic;
    this.cacheLost = grant.getCacheLost();
  }

  boolean hasReportedCacheLoss() {
    return lossReported.get();
  }

  @Override
  public long sizeBytes() {
    return device.sizeBytes();
  }

  @Override
  public int blockBytes() {
    return device.blockBytes();
  }

  @Override
  public boolean cachesWrites() {
    return device.cachesWrites();
  }

  @Override
  public void read(long offsetBytes, byte[] into, int at, int length) throws IOException {
    device.read(offsetBytes, into, at, length);
    traffic.countRead(volume, length);
  }

  @Override
  public void write(long offsetBytes, byte[] from, int at, int length) throws IOException {
    device.write(offsetBytes, from, at, length);
    traffic.countWrite(volume, length);
  }

  @Override
  public boolean update(long offsetBytes, int length, Edit edit) throws IOException {
    boolean written = device.update(offsetBytes, length, edit);
    if (written) {
      traffic.countWrite(volume, length);
    } else {
      traffic.countRead(volume, length);
    }
    return written;
  }

  @Override
  public void trim(long offsetBytes, long lengthBytes) throws IOException {
    device.trim(offsetBytes, lengthBytes);
  }

  @Override
  public void flush() throws IOException {
    device.flush();
    if (cacheLost && lossReported.compareAndSet(false, true)) {
      throw new CacheLostException();
    }
  }

  @Override
  public Allocation allocationAt(long offsetBytes) throws IOException {
    return device.allocationAt(offsetBytes);
  }
}
