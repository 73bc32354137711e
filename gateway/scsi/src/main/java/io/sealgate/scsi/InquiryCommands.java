package io.sealgate.scsi;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;

/** INQUIRY and REPORT LUNS (SPC-4). */
final class InquiryCommands {
  private static final int STANDARD_BYTES = 96;
  private static final byte NO_LOGICAL_UNIT = 0x7f;
  private static final String PRODUCT_AND_REVISION = "Volume          0001";

  /** SAM-5, iSCSI, SPC-4 and SBC-3. */
  private static final short[] VERSION_DESCRIPTORS = {0x00a0, 0x0960, 0x0460, 0x04c0};

  private final VitalProductData vitalData;

  InquiryCommands(ScsiDisk.Identity identity, Medium medium) {
    this.vitalData = new VitalProductData(identity, medium);
  }

  Plan inquiry(Cdb cdb) throws CommandFailure {
    boolean vital = cdb.has(1, 0x01);
    if (!vital && cdb.u8(2) != 0) {
      throw CommandFailure.invalidCdbField(2);
    }
    return Plan.of(request -> {
      if (vital && !request.addressesDisk()) {
        throw CommandFailure.of(SenseCode.LOGICAL_UNIT_NOT_SUPPORTED);
      }
      request.reply(
          vital ? vitalData.page(cdb.u8(2)) : standard(request.addressesDisk()), cdb.u16(3));
    });
  }

  private static ByteBuffer standard(boolean present) {
    ByteBuffer data =
        ByteBuffer.allocate(STANDARD_BYTES)
            .put(0, present ? 0 : NO_LOGICAL_UNIT)
            .put(2, (byte) 0x06) // SPC-4
            .put(3, (byte) 0x12) // HISUP, response data format 2
            .put(4, (byte) (STANDARD_BYTES - 5))
            .put(7, (byte) 0x02) // CMDQUE
            .put(8, (VitalProductData.VENDOR + PRODUCT_AND_REVISION).getBytes(US_ASCII));
    data.position(58).asShortBuffer().put(VERSION_DESCRIPTORS);
    return data;
  }

  Plan reportLuns(Cdb cdb) throws CommandFailure {
    int listBytes =
        switch (cdb.u8(2)) {
          case 0x00, 0x02 -> Long.BYTES; // LUN 0 is eight zeros
          case 0x01 -> 0; // well-known logical units only
          default -> throw CommandFailure.invalidCdbField(2);
        };
    return Plan.of(request ->
        request.reply(ByteBuffer.allocate(8 + listBytes).putInt(listBytes), cdb.count()));
  }
}
