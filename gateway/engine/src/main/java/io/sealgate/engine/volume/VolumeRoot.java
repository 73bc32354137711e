package io.sealgate.engine.volume;

/** The trusted record of a block volume or a snapshot. */
public final class VolumeRoot {
  private final byte[] bytes;

  private VolumeRoot(byte[] bytes) {
    this.bytes = bytes.clone();
  }

  /** Takes bytes from the metadata service. A volume that was never written has none. */
  public static VolumeRoot decode(byte[] bytes) {
    return new VolumeRoot(bytes);
  }

  public byte[] encode() {
    return bytes.clone();
  }
}
