package io.sealgate.lab.rig;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.volume.BlockVolume;
import io.sealgate.engine.volume.VolumeAnchor.Usage;
import java.io.IOException;

/** A block volume of a {@link LocalEngine}. Its upkeep runs on a thread, as in a gateway. */
public final class LocalVolume implements AutoCloseable {
  interface Attacher {
    BlockVolume attach(MemoryAnchor.Lease lease) throws IOException;
  }

  private final MemoryAnchor anchor;
  private final Attacher attacher;
  private volatile BlockVolume device;

  LocalVolume(MemoryAnchor anchor, Attacher attacher) throws IOException {
    this.anchor = anchor;
    this.attacher = attacher;
    this.device = attacher.attach(anchor.lease());
  }

  public BlockVolume device() {
    return device;
  }

  /** The figures of the latest commit. They cover every write after {@link BlockVolume#settle}. */
  public Usage usage() {
    return anchor.usage();
  }

  /** The length of the blobs that it holds, garbage included. */
  public long storedBytes() {
    return anchor.storedBytes();
  }

  /** How often its root has moved. */
  public long commits() {
    return anchor.commits();
  }

  /** Flushes, and attaches anew with the first settings: a new epoch, and a new device. */
  public void attachAgain() throws IOException {
    device.flush();
    device.close();
    device = attacher.attach(anchor.lease());
  }

  /** Detaches the volume and deletes it. */
  @Override
  public void close() throws UnavailableException {
    device.close();
    anchor.delete();
  }
}
