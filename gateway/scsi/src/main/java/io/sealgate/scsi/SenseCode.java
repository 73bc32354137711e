package io.sealgate.scsi;

/** The sense keys and additional sense codes that the disk reports, by their names in SPC-4. */
enum SenseCode {
  NO_SENSE(0x0, 0x00, 0x00),

  UNRECOVERED_READ_ERROR(0x3, 0x11, 0x00),

  // Under HARDWARE ERROR, since Linux retries a MEDIUM ERROR with this code, and any deferred
  // error (scsi_check_sense). The second flush would succeed, and hide the loss.
  WRITE_ERROR(0x4, 0x0c, 0x00),
  INTERNAL_TARGET_FAILURE(0x4, 0x44, 0x00),

  PARAMETER_LIST_LENGTH_ERROR(0x5, 0x1a, 0x00),
  INVALID_COMMAND_OPERATION_CODE(0x5, 0x20, 0x00),
  LOGICAL_BLOCK_ADDRESS_OUT_OF_RANGE(0x5, 0x21, 0x00),
  INVALID_FIELD_IN_CDB(0x5, 0x24, 0x00),
  LOGICAL_UNIT_NOT_SUPPORTED(0x5, 0x25, 0x00),
  INVALID_FIELD_IN_PARAMETER_LIST(0x5, 0x26, 0x00),
  INVALID_RELEASE_OF_PERSISTENT_RESERVATION(0x5, 0x26, 0x04),
  SAVING_PARAMETERS_NOT_SUPPORTED(0x5, 0x39, 0x00),
  INSUFFICIENT_REGISTRATION_RESOURCES(0x5, 0x55, 0x04),

  // Unit attentions, in the order in which they are reported.
  POWER_ON_OR_RESET_OCCURRED(0x6, 0x29, 0x00),
  BUS_DEVICE_RESET_FUNCTION_OCCURRED(0x6, 0x29, 0x03),
  COMMANDS_CLEARED_BY_ANOTHER_INITIATOR(0x6, 0x2f, 0x00),
  MODE_PARAMETERS_CHANGED(0x6, 0x2a, 0x01),
  RESERVATIONS_PREEMPTED(0x6, 0x2a, 0x03),
  RESERVATIONS_RELEASED(0x6, 0x2a, 0x04),
  REGISTRATIONS_PREEMPTED(0x6, 0x2a, 0x05),
  CAPACITY_DATA_HAS_CHANGED(0x6, 0x2a, 0x09),

  WRITE_PROTECTED(0x7, 0x27, 0x00),
  SOFTWARE_WRITE_PROTECTED(0x7, 0x27, 0x02),
  SPACE_ALLOCATION_FAILED_WRITE_PROTECT(0x7, 0x27, 0x07),

  MISCOMPARE_DURING_VERIFY_OPERATION(0xe, 0x1d, 0x00);

  final int key;
  final int code;
  final int qualifier;

  SenseCode(int key, int code, int qualifier) {
    this.key = key;
    this.code = code;
    this.qualifier = qualifier;
  }

  boolean isUnitAttention() {
    return key == 0x6;
  }

  boolean isReset() {
    return code == 0x29;
  }
}
