package io.sealgate.iscsi.pdu;

/** A Task Management Function Request (RFC 7143, 11.5). */
public record TaskManagementRequest(
    Function function, long lun, int taskTag, int cmdSn, int referencedTag, int referencedCmdSn) {

  /** What is asked for. */
  public enum Function {
    ABORT_TASK,
    ABORT_TASK_SET,
    CLEAR_ACA,
    CLEAR_TASK_SET,
    LOGICAL_UNIT_RESET,
    TARGET_WARM_RESET,
    TARGET_COLD_RESET,
    TASK_REASSIGN,
    UNKNOWN
  }

  /** How it ended (11.6.1). */
  public enum Result {
    COMPLETE(0),
    NO_SUCH_TASK(1),
    NO_SUCH_LUN(2),
    REASSIGNMENT_NOT_SUPPORTED(4),
    NOT_SUPPORTED(5);

    final int code;

    Result(int code) {
      this.code = code;
    }
  }

  public static TaskManagementRequest of(Pdu pdu) {
    Function function =
        switch (pdu.flags() & 0x7f) {
          case 1 -> Function.ABORT_TASK;
          case 2 -> Function.ABORT_TASK_SET;
          case 3 -> Function.CLEAR_ACA;
          case 4 -> Function.CLEAR_TASK_SET;
          case 5 -> Function.LOGICAL_UNIT_RESET;
          case 6 -> Function.TARGET_WARM_RESET;
          case 7 -> Function.TARGET_COLD_RESET;
          case 8 -> Function.TASK_REASSIGN;
          default -> Function.UNKNOWN;
        };
    return new TaskManagementRequest(
        function,
        pdu.lun(),
        pdu.taskTag(),
        pdu.cmdSn(),
        pdu.header().getInt(20),
        pdu.header().getInt(32));
  }
}
