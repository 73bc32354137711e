package io.sealgate.scsi;

/** What a transport needs of a SCSI target device (SAM-5). Thread-safe. */
public interface ScsiTarget {
  /**
   * Opens an I_T nexus. Does not block.
   *
   * @param initiatorPort the same for every login of one port, since persistent reservations go by
   *     it: for iSCSI the initiator's name, {@code ,i,0x} and the ISID in hexadecimal
   */
  Nexus connect(String initiatorPort);
}
