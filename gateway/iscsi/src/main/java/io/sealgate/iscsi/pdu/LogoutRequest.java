package io.sealgate.iscsi.pdu;

/** A Logout Request (RFC 7143, 11.14). */
public record LogoutRequest(int reason, int taskTag, int connectionId) {
  public static final int CLOSE_SESSION = 0;
  public static final int CLOSE_CONNECTION = 1;
  public static final int REMOVE_FOR_RECOVERY = 2;

  /** How it ended (11.15.1). */
  public enum Result {
    CLOSED(0),
    NO_SUCH_CONNECTION(1),
    RECOVERY_NOT_SUPPORTED(2);

    final int code;

    Result(int code) {
      this.code = code;
    }
  }

  public static LogoutRequest of(Pdu pdu) {
    return new LogoutRequest(pdu.flags() & 0x7f, pdu.taskTag(), pdu.header().getChar(20));
  }
}
