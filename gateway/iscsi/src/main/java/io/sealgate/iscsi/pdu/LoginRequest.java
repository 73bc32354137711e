package io.sealgate.iscsi.pdu;

/**
 * The header of a Login Request (RFC 7143, 11.12).
 *
 * @param continues whether its text goes on in the next request
 * @param isid six opaque bytes
 */
public record LoginRequest(
    boolean transit,
    boolean continues,
    int stage,
    int nextStage,
    int lowestVersion,
    long isid,
    int tsih,
    int taskTag,
    int connectionId) {
  public static final int SECURITY_STAGE = 0;
  public static final int OPERATIONAL_STAGE = 1;
  public static final int FULL_FEATURE_PHASE = 3;

  public static LoginRequest of(Pdu pdu) {
    return new LoginRequest(
        pdu.hasFlag(0x80),
        pdu.hasFlag(0x40),
        (pdu.flags() >> 2) & 3,
        pdu.flags() & 3,
        pdu.header().get(3) & 0xff,
        pdu.header().getLong(8) >>> 16,
        pdu.header().getChar(14),
        pdu.taskTag(),
        pdu.header().getChar(20));
  }
}
