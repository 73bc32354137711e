package io.sealgate.iscsi.pdu;

/**
 * The header of a SCSI Data-Out (RFC 7143, 11.7).
 *
 * @param transferTag of the R2T that it answers, or {@link Pdu#NO_TAG} if unsolicited
 * @param last whether it ends its sequence
 */
public record DataOut(int transferTag, int dataSn, int offsetBytes, boolean last) {
  public static DataOut of(Pdu pdu) {
    return new DataOut(
        pdu.header().getInt(20),
        pdu.header().getInt(36),
        pdu.header().getInt(40),
        pdu.hasFlag(0x80));
  }
}
