package io.sealgate.scsi;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;

/** The VPD pages. Offsets here count from a page's start, as in the standards' tables. */
final class VitalProductData {
  static final String VENDOR = "SEALGATE";
  static final short RELATIVE_TARGET_PORT = 1;

  private static final int HEADER_BYTES = 4;
  private static final int BLOCK_PAGE_BYTES = 64;
  private static final int OPTIMAL_TRANSFER_BLOCKS = (1 << 20) / Extent.BLOCK_BYTES;
  private static final int NO_LIMIT = 0xffff_ffff;
  private static final byte[] SUPPORTED_PAGES = {
    0x00, (byte) 0x80, (byte) 0x83, (byte) 0xb0, (byte) 0xb1, (byte) 0xb2
  };

  private final ScsiDisk.Identity identity;
  private final Medium medium;

  VitalProductData(ScsiDisk.Identity identity, Medium medium) {
    this.identity = identity;
    this.medium = medium;
  }

  /** Ends a name with a zero, and pads it to a multiple of four bytes. */
  static byte[] paddedName(String name) {
    byte[] bytes = name.getBytes(UTF_8);
    return Arrays.copyOf(bytes, (bytes.length + 4) & ~3);
  }

  ByteBuffer page(int code) throws CommandFailure {
    ByteBuffer page =
        switch (code) {
          case 0x00 -> withHeader(SUPPORTED_PAGES);
          case 0x80 -> withHeader(serialNumber().getBytes(US_ASCII));
          case 0x83 -> withHeader(designators());
          case 0xb0 -> blockLimits();
          case 0xb1 -> ByteBuffer.allocate(BLOCK_PAGE_BYTES).putShort(4, (short) 1); // no rotation
          case 0xb2 ->
              ByteBuffer.allocate(8)
                  .put(5, (byte) 0xe4) // LBPU, LBPWS, LBPWS10, LBPRZ
                  .put(6, (byte) 0x02); // thin
          default -> throw CommandFailure.invalidCdbField(2);
        };
    return page.put(1, (byte) code).putShort(2, (short) (page.capacity() - HEADER_BYTES));
  }

  private String serialNumber() {
    return identity.serial().toString().replace("-", "");
  }

  /** Hosts name disks by these, so how they follow from the serial number must never change. */
  private byte[] designators() {
    var out = new ByteArrayOutputStream();
    // Of the logical unit: NAA and T10 vendor.
    designator(out, 0x01, 0x03, ByteBuffer.allocate(8).putLong(locallyAssignedNaa()).array());
    designator(out, 0x02, 0x01, (VENDOR + serialNumber()).getBytes(US_ASCII));
    // Over iSCSI: the relative port, and the name of the target device.
    designator(out, 0x51, 0x94, ByteBuffer.allocate(4).putShort(2, RELATIVE_TARGET_PORT).array());
    designator(out, 0x53, 0xa8, paddedName(identity.targetName()));
    return out.toByteArray();
  }

  /** NAA 3h, the one format that needs no IEEE company identifier, and 60 bits of the serial. */
  private long locallyAssignedNaa() {
    UUID serial = identity.serial();
    long folded = serial.getMostSignificantBits() ^ serial.getLeastSignificantBits();
    return (3L << 60) | (folded & (-1L >>> 4));
  }

  private static void designator(
      ByteArrayOutputStream out, int protocolAndCodeSet, int associationAndType, byte[] value) {
    out.write(protocolAndCodeSet);
    out.write(associationAndType);
    out.write(0);
    out.write(value.length);
    out.writeBytes(value);
  }

  private ByteBuffer blockLimits() {
    return ByteBuffer.allocate(BLOCK_PAGE_BYTES)
        .put(4, (byte) 0x01) // WSNZ: a WRITE SAME of no blocks is refused, and wipes nothing
        .put(5, (byte) AtomicCommands.MAX_COMPARE_AND_WRITE_BLOCKS)
        .putShort(6, (short) medium.blocksPerPhysicalBlock())
        .putInt(8, Medium.MAX_TRANSFER_BLOCKS)
        .putInt(12, OPTIMAL_TRANSFER_BLOCKS)
        .putInt(20, NO_LIMIT) // blocks in one UNMAP
        .putInt(24, ProvisioningCommands.MAX_UNMAP_DESCRIPTORS)
        .putInt(28, medium.blocksPerPhysicalBlock()) // unmap granularity
        .put(32, (byte) 0x80) // UGAVALID, with an alignment of 0
        .putLong(36, ProvisioningCommands.MAX_WRITE_SAME_BLOCKS);
  }

  private static ByteBuffer withHeader(byte[] content) {
    return ByteBuffer.allocate(HEADER_BYTES + content.length).put(HEADER_BYTES, content);
  }
}
