package io.sealgate.iscsi.pdu;

/** Why a PDU was refused (RFC 7143, 11.17.1). */
public enum RejectReason {
  DATA_DIGEST_ERROR(0x02),
  PROTOCOL_ERROR(0x04),
  COMMAND_NOT_SUPPORTED(0x05),
  TOO_MANY_IMMEDIATE_COMMANDS(0x06),
  TASK_IN_PROGRESS(0x07),
  INVALID_FIELD(0x09),
  OUT_OF_RESOURCES(0x0a);

  final int code;

  RejectReason(int code) {
    this.code = code;
  }
}
