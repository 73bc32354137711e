package io.sealgate.scsi;

import io.netty.buffer.ByteBuf;
import java.util.Optional;

/**
 * How a command ended.
 *
 * @param status the SAM status code
 * @param sense with CHECK CONDITION
 * @param dataIn all that the command returns, within its own allocation length; may be empty
 */
public record Outcome(int status, Optional<Sense> sense, ByteBuf dataIn) {
  public static final int GOOD = 0x00;
  public static final int CHECK_CONDITION = 0x02;
  public static final int BUSY = 0x08;
  public static final int RESERVATION_CONFLICT = 0x18;
  public static final int TASK_SET_FULL = 0x28;
}
