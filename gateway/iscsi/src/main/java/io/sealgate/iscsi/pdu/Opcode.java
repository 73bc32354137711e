package io.sealgate.iscsi.pdu;

/** What an initiator may send. */
public enum Opcode {
  NOP_OUT,
  SCSI_COMMAND,
  TASK_MANAGEMENT,
  LOGIN,
  TEXT,
  DATA_OUT,
  LOGOUT,
  SNACK,
  UNKNOWN;

  static Opcode of(int code) {
    return switch (code) {
      case 0x00 -> NOP_OUT;
      case 0x01 -> SCSI_COMMAND;
      case 0x02 -> TASK_MANAGEMENT;
      case 0x03 -> LOGIN;
      case 0x04 -> TEXT;
      case 0x05 -> DATA_OUT;
      case 0x06 -> LOGOUT;
      case 0x10 -> SNACK;
      default -> UNKNOWN;
    };
  }
}
