package io.sealgate.scsi;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Sense data, ready to send. */
public final class Sense {
  private static final int FIXED_BYTES = 18;
  private static final int HEADER_BYTES = 8;
  private static final int VALID = 0x80;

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
            .put(7, (byte) (FIXED_BYTES - HEADER_BYTES))
            .put(12, (byte) code)
            .put(13, (byte) qualifier)
            .array());
  }

  /** Leaves out information that does not fit this format's four bytes. */
  static Sense fixed(SenseCode senseCode, OptionalLong information, OptionalInt keySpecific) {
    Sense sense = of(senseCode.key, senseCode.code, senseCode.qualifier);
    ByteBuffer out = ByteBuffer.wrap(sense.bytes);
    if (information.isPresent() && information.getAsLong() >>> 32 == 0) {
      out.put(0, (byte) (VALID | 0x70)).putInt(3, (int) information.getAsLong());
    }
    keySpecific.ifPresent(value -> out.putInt(14, value));
    return sense;
  }

  /** In descriptor format (SPC-4, 4.5.2). */
  static Sense descriptor(SenseCode senseCode, OptionalLong information, OptionalInt keySpecific) {
    ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES + 12 + 8);
    out.put((byte) 0x72).put((byte) senseCode.key);
    out.put((byte) senseCode.code).put((byte) senseCode.qualifier).putInt(0);
    information.ifPresent(
        value -> out.put(new byte[] {0x00, 0x0a, (byte) VALID, 0}).putLong(value));
    keySpecific.ifPresent(value -> out.put(new byte[] {0x02, 0x06, 0, 0}).putInt(value << 8));
    out.put(7, (byte) (out.position() - HEADER_BYTES));
    return new Sense(Arrays.copyOf(out.array(), out.position()));
  }

  public byte[] toBytes() {
    return bytes.clone();
  }
}
