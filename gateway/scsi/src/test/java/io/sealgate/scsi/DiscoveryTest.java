package io.sealgate.scsi;

import static io.sealgate.scsi.Host.TEST_UNIT_READY;
import static io.sealgate.scsi.Host.concat;
import static io.sealgate.scsi.Host.hex;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a host asks before it uses the disk, and what it gets for a bad command. */
class DiscoveryTest {
  private static final String INQUIRY = "12 00 00 0060 00";
  private static final String REPORT_LUNS = "a0 00 00 000000 00001000 00 00";
  private static final String REQUEST_SENSE = "03 00 0000 fc 00";
  private static final String READ_CAPACITY_16 = "9e 10 0000000000000000 00000020 00 00";

  private final MemoryDevice device = new MemoryDevice(1 << 30);
  private final ScsiDisk disk = Host.diskOn(device);
  private final Host host = Host.loggedIn(disk, "a");

  private static String page(int code, int allocationBytes) {
    return "12 01 %02x %04x 00".formatted(code, allocationBytes);
  }

  @Test
  void aScanLeavesTheUnitAttentionOfALoginWaiting() {
    Host fresh = new Host(disk, "b");

    assertThat(fresh.good(INQUIRY)).startsWith(hex("00 00 06 12 5b 00 00 02"));
    assertThat(fresh.good(REPORT_LUNS)).isEqualTo(hex("00000008 00000000 0000000000000000"));

    assertThat(fresh.good(REQUEST_SENSE)).isEqualTo(Sense.of(6, 0x29, 0).toBytes());
    assertThat(fresh.good("03 01 0000 fc 00")).isEqualTo(hex("72 00 00 00 00000000"));
    fresh.good(TEST_UNIT_READY);
  }

  @Test
  void anotherLunAnswersAScanAndNothingElse() {
    assertThat(atLunOne(INQUIRY).data()).startsWith(hex("7f"));
    assertThat(atLunOne(REPORT_LUNS).data()).isEqualTo(host.good(REPORT_LUNS));
    assertThat(atLunOne(REQUEST_SENSE).data()).isEqualTo(Sense.of(5, 0x25, 0).toBytes());
    assertThat(atLunOne(page(0x83, 255)).status()).isEqualTo("05/25/00");
    assertThat(atLunOne(Host.read(0, 1)).status()).isEqualTo("05/25/00");
  }

  private Reply atLunOne(String cdb) {
    return host.enter(1L << 48, cdb, Task.Attribute.SIMPLE).start(new byte[0]).reply();
  }

  @ParameterizedTest
  @ValueSource(ints = {0x00, 0x80, 0x83, 0xb0, 0xb1, 0xb2})
  void aPageCutToFourBytesStatesItsFullLength(int code) {
    byte[] whole = host.good(page(code, 1000));

    assertThat(host.good(page(0, 255))).contains(code);
    assertThat(host.good(page(code, 4))).containsExactly(0, code, 0, whole.length - 4);
    assertThat(host.good(page(code, 0))).isEmpty();
  }

  @Test
  void theIdentifiersAreFrozenAndFollowTheSerialNumber() {
    byte[] serial = "0123456789ab4def812300000000ffff".getBytes(US_ASCII);
    assertThat(host.good(page(0x80, 255))).isEqualTo(concat(hex("00 80 0020"), serial));
    assertThat(host.good(page(0x83, 255)))
        .isEqualTo(
            concat(
                hex("00 83 0064   01 03 00 08 3000456789abb210   02 01 00 28"),
                "SEALGATE".getBytes(US_ASCII),
                serial,
                hex("51 94 00 04 00000001   53 a8 00 20"),
                "iqn.2026-01.io.sealgate:disk\0\0\0\0".getBytes(US_ASCII)));

    var other = new ScsiDisk.Identity(new UUID(1, 2), Host.IDENTITY.targetName());
    Host elsewhere = new Host(new ScsiDisk(device, other, new MemoryReservations()), "a");
    assertThat(elsewhere.good(page(0x83, 16))).isNotEqualTo(host.good(page(0x83, 16)));
  }

  @ParameterizedTest
  @CsvSource({"4096, 3", "16384, 5", "65536, 7"})
  void thePhysicalBlockIsTheDevices(int blockBytes, int exponent) {
    Host large = Host.loggedIn(Host.diskOn(new MemoryDevice(100L << 40, blockBytes, false)), "a");

    assertThat(large.good(READ_CAPACITY_16))
        .startsWith(hex("00000031ffffffff 00000200 00 %02x c000".formatted(exponent)));
    assertThat(large.good("25 00 00000000 0000 00 00")).isEqualTo(hex("ffffffff 00000200"));
    assertThat(ByteBuffer.wrap(large.good(page(0xb0, 64))).getInt(28)).isEqualTo(1 << exponent);
  }

  @Test
  void eachHostIsToldOnceThatTheDiskHasGrown() {
    Host other = Host.loggedIn(disk, "b");
    device.growTo(2L << 30);

    for (Host each : new Host[] {host, other}) {
      assertThat(each.status(Host.read(0, 1))).isEqualTo("06/2a/09");
      assertThat(each.good("25 00 00000000 0000 00 00")).isEqualTo(hex("003fffff 00000200"));
      each.good(Host.read(0x3fffff, 1));
    }
  }

  @Test
  void everyListedCommandIsDescribedAndDispatched() {
    ByteBuffer list = ByteBuffer.wrap(host.good("a3 0c 00 00 0000 00010000 00 00"));
    assertThat(list.getInt()).isEqualTo(list.remaining()).isGreaterThan(50 * 8);

    for (int at = 4; at < list.limit(); at += 8) {
      byte opcode = list.get(at);
      short action = list.getShort(at + 2);
      int option = 1 + list.get(at + 5);
      byte[] one =
          host.good("a3 0c %02x %02x %04x 00000100 00 00".formatted(option, opcode, action));
      assertThat(one).startsWith(0, 3, 0, list.get(at + 7), opcode).hasSize(4 + one[3]);

      Reply bare =
          Host.loggedIn(Host.diskOn(device), "b").call("%02x %02x".formatted(opcode, action));
      assertThat(bare.status()).isNotEqualTo("05/20/00").doesNotStartWith("04");
    }
    assertThat(host.good("a3 0c 01 04 0000 00000100 00 00")).isEqualTo(hex("00 01 0000"));
    assertThat(host.good("a3 0d 00 000000 00000004 00 00")).isEqualTo(hex("d8 000000"));
  }

  @ParameterizedTest
  @CsvSource({
    "04 00 00 0000 00, 05/20/00, 0", // FORMAT UNIT
    "9e 1f, 05/24/00, 1", // an unknown service action
    "28 20 00000000 00 0001 00, 05/24/00, 1", // RDPROTECT
    "00 00 00 00 00 04, 05/24/00, 5", // NACA
    "12 00 80 00ff 00, 05/24/00, 2", // a page without EVPD
    "12 01 c7 00ff 00, 05/24/00, 2",
    "1b 00 00 00 02 00, 05/24/00, 4", // eject
    "a3 0c 01 9e 0000 00000100 00 00, 05/24/00, 2" // an opcode that needs its service action
  })
  void aRefusalPointsAtTheField(String cdb, String status, int index) {
    Reply reply = host.call(cdb);

    assertThat(reply.status()).isEqualTo(status);
    assertThat(reply.fieldPointer()).isEqualTo(0xc00000 | index);
  }

  @Test
  void theDiskStaysReadyAndHasNoDefects() {
    host.good("1e 000000 01 00");
    host.good("1b 00 00 00 00 00");
    host.good(TEST_UNIT_READY);

    assertThat(host.good("37 00 18 00000000 0020 00")).isEqualTo(hex("00 18 0000"));
    assertThat(host.good("b7 08 00000000 00000020 00 00")).isEqualTo(hex("00 08 0000 00000000"));
  }

  @Test
  void noCommandHoweverMalformedIsAFaultOfTheGateway() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      byte[] cdb = mostlyZeros(random, 16);
      cdb[0] = (byte) i;
      byte[] data = mostlyZeros(random, random.nextInt(1100));
      String text = HexFormat.of().formatHex(cdb);

      assertThat(host.status(text, data)).as(text).doesNotStartWith("04").isNotEqualTo("ABORTED");
    }
  }

  private static byte[] mostlyZeros(Random random, int length) {
    int[] likely = {1, 2, 8, 10, 16, 24, 0xff};
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      if (random.nextInt(6) == 0) {
        bytes[i] = (byte) likely[random.nextInt(likely.length)];
      }
    }
    return bytes;
  }
}
