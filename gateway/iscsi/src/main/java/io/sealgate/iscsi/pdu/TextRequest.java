package io.sealgate.iscsi.pdu;

/**
 * The header of a Text Request (RFC 7143, 11.10).
 *
 * @param last whether the initiator has nothing more to ask
 * @param continues whether its text goes on in the next request
 * @param transferTag from the previous response, or {@link Pdu#NO_TAG} to begin an exchange
 */
public record TextRequest(boolean last, boolean continues, int taskTag, int transferTag) {
  public static TextRequest of(Pdu pdu) {
    return new TextRequest(
        pdu.hasFlag(0x80), pdu.hasFlag(0x40), pdu.taskTag(), pdu.header().getInt(20));
  }
}
