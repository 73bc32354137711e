package io.sealgate.scsi;

import io.netty.buffer.ByteBufUtil;
import java.nio.ByteBuffer;

/** How a task ended, as a test reads it. */
final class Reply {
  static final Reply ABORTED = new Reply(-1, new byte[0], new byte[0]);

  private final int status;
  private final byte[] sense;
  private final byte[] data;

  private Reply(int status, byte[] sense, byte[] data) {
    this.status = status;
    this.sense = sense;
    this.data = data;
  }

  static Reply of(Outcome outcome) {
    byte[] data = ByteBufUtil.getBytes(outcome.dataIn());
    outcome.dataIn().release();
    return new Reply(outcome.status(), outcome.sense().map(Sense::toBytes).orElse(null), data);
  }

  /** A word, or for CHECK CONDITION the sense key, code and qualifier. */
  String status() {
    return switch (status) {
      case -1 -> "ABORTED";
      case Outcome.GOOD -> "GOOD";
      case Outcome.BUSY -> "BUSY";
      case Outcome.RESERVATION_CONFLICT -> "CONFLICT";
      case Outcome.TASK_SET_FULL -> "FULL";
      default ->
          sense[0] == 0x72
              ? "%02x/%02x/%02x".formatted(sense[1], sense[2], sense[3])
              : "%02x/%02x/%02x".formatted(sense[2], sense[12], sense[13]);
    };
  }

  /** Of fixed-format sense; -1 if it is not marked valid. */
  long information() {
    return sense[0] == (byte) 0xf0 ? Integer.toUnsignedLong(ByteBuffer.wrap(sense).getInt(3)) : -1;
  }

  /** The three sense-key specific bytes of fixed-format sense. */
  int fieldPointer() {
    return ByteBuffer.wrap(sense).getInt(14);
  }

  byte[] sense() {
    return sense;
  }

  byte[] data() {
    return data;
  }
}
