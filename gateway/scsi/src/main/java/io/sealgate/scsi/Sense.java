package io.sealgate.scsi;

import java.nio.ByteBuffer;

/** Sense data, ready to send. */
public final class Sense {
  private static final int FIXED_BYTES = 18;

  private final byte[] bytes;

  private Sense(byte[] bytes) {
    this.bytes = bytes;
  }

  /** In fixed format (SPC-4, 4.5.3), with no more than a key and an additional sense code. */
  public static Sense of(int key, int code, int qualifier) {
    return new Sense(
        ByteBuffer.allocate(FIXED_BYTES)
            .put(0, (byte) 0x70)
            .put(2, (byte) key)
            .put(7, (byte) (FIXED_BYTES - 8))
            .put(12, (byte) code)
            .put(13, (byte) qualifier)
            .array());
  }

  public byte[] toBytes() {
    return bytes.clone();
  }
}
