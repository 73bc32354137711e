package io.sealgate.iscsi.pdu;

/** Which parts of a PDU a CRC32C follows. Each is sent with its lowest byte first. */
public record Digests(boolean header, boolean data) {
  public static final Digests NONE = new Digests(false, false);

  static final int BYTES = 4;
}
