package io.sealgate.gateway.block;

import io.sealgate.contract.Lease;
import io.sealgate.contract.Volume;
import io.sealgate.engine.volume.BlockVolume;
import io.sealgate.engine.volume.Resealed;
import java.io.IOException;

/**
 * A block volume in the hands of a rewrite or a garbage collection. Until this is closed, once, the
 * volume is not detached for being idle; but it does not count as in use, so the lease may be lost
 * at any moment.
 */
public final class LentVolume implements AutoCloseable {
  private final Lease lease;
  private final BlockVolume volume;
  private final Resealing resealing;

  LentVolume(Lease lease, BlockVolume volume, Resealing resealing) {
    this.lease = lease;
    this.volume = volume;
    this.resealing = resealing;
  }

  public Lease lease() {
    return lease;
  }

  public long sizeBytes() {
    return volume.sizeBytes();
  }

  /** Takes one step towards the sealing of {@code settings}, or a later one. */
  public Resealed reseal(Volume settings, long fromBytes) throws IOException {
    resealing.follow(settings);
    return volume.reseal(fromBytes);
  }

  /** See {@link BlockVolume#finishResealing}. */
  public boolean finishResealing() throws IOException {
    return volume.finishResealing();
  }

  /** See {@link BlockVolume#compact}. */
  public boolean compact() throws IOException {
    return volume.compact();
  }

  @Override
  public void close() {
    resealing.takeBack();
  }
}
