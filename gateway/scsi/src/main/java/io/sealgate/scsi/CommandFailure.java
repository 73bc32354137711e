package io.sealgate.scsi;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Ends a command with anything but GOOD. Routine, so it has no stack trace. */
final class CommandFailure extends Exception {
  private static final long serialVersionUID = 1L;

  private static final int NO_STATUS = -1;
  private static final long NO_INFORMATION = -1;
  private static final int NO_POINTER = 0;
  private static final int POINTER_INTO_PARAMETERS = 0x80_0000;
  private static final int POINTER_INTO_CDB = 0xc0_0000;

  private final int status;
  private final @Nullable SenseCode senseCode;
  private final long information;
  private final int fieldPointer;

  private CommandFailure(
      int status, @Nullable SenseCode senseCode, long information, int fieldPointer) {
    super(senseCode == null ? null : senseCode.name(), null, false, false);
    this.status = status;
    this.senseCode = senseCode;
    this.information = information;
    this.fieldPointer = fieldPointer;
  }

  static CommandFailure of(SenseCode senseCode) {
    return at(senseCode, NO_INFORMATION);
  }

  /** With the INFORMATION field: an LBA, or the offset of a miscompare. */
  static CommandFailure at(SenseCode senseCode, long information) {
    return new CommandFailure(Outcome.CHECK_CONDITION, senseCode, information, NO_POINTER);
  }

  static CommandFailure invalidCdbField(int byteIndex) {
    return pointing(SenseCode.INVALID_FIELD_IN_CDB, POINTER_INTO_CDB | byteIndex);
  }

  static CommandFailure invalidOpcode() {
    return pointing(SenseCode.INVALID_COMMAND_OPERATION_CODE, POINTER_INTO_CDB);
  }

  static CommandFailure invalidParameter(int byteIndex) {
    return pointing(SenseCode.INVALID_FIELD_IN_PARAMETER_LIST, POINTER_INTO_PARAMETERS | byteIndex);
  }

  static CommandFailure reservationConflict() {
    return withStatus(Outcome.RESERVATION_CONFLICT);
  }

  static CommandFailure busy() {
    return withStatus(Outcome.BUSY);
  }

  /** The task ends as an aborted one does. */
  static CommandFailure noStatus() {
    return withStatus(NO_STATUS);
  }

  private static CommandFailure withStatus(int status) {
    return new CommandFailure(status, null, NO_INFORMATION, NO_POINTER);
  }

  private static CommandFailure pointing(SenseCode senseCode, int fieldPointer) {
    return new CommandFailure(Outcome.CHECK_CONDITION, senseCode, NO_INFORMATION, fieldPointer);
  }

  boolean hasStatus() {
    return status != NO_STATUS;
  }

  int status() {
    return status;
  }

  Optional<SenseCode> senseCode() {
    return Optional.ofNullable(senseCode);
  }

  boolean is(SenseCode other) {
    return senseCode == other;
  }

  OptionalLong information() {
    return information == NO_INFORMATION ? OptionalLong.empty() : OptionalLong.of(information);
  }

  Optional<Sense> sense(boolean descriptorFormat) {
    if (senseCode == null) {
      return Optional.empty();
    }
    OptionalInt pointer =
        fieldPointer == NO_POINTER ? OptionalInt.empty() : OptionalInt.of(fieldPointer);
    // These two tell the initiator that D_SENSE may have changed, so they cannot depend on it.
    boolean alwaysFixed = senseCode.isReset() || senseCode == SenseCode.MODE_PARAMETERS_CHANGED;
    return Optional.of(
        descriptorFormat && !alwaysFixed
            ? Sense.descriptor(senseCode, information(), pointer)
            : Sense.fixed(senseCode, information(), pointer));
  }
}
