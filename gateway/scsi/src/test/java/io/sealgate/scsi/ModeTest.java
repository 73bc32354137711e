package io.sealgate.scsi;

import static io.sealgate.scsi.Host.TEST_UNIT_READY;
import static io.sealgate.scsi.Host.blocks;
import static io.sealgate.scsi.Host.hex;
import static io.sealgate.scsi.Host.read;
import static io.sealgate.scsi.Host.write;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModeTest {
  private static final String DESCRIPTOR_SENSE = "00000000 0a0a 04 10 00 000000 ffff 0000";
  private static final String WRITE_PROTECT = "00000000 0a0a 00 10 08 000000 ffff 0000";

  private final ScsiDisk disk = Host.diskOn(new MemoryDevice(1 << 30, 4096, true));
  private final Host host = Host.loggedIn(disk, "a");

  private String select(String list) {
    return host.status("15 10 0000 %02x 00".formatted(hex(list).length), hex(list));
  }

  @ParameterizedTest
  @CsvSource({"true, 04", "false, 00"})
  void theWriteCacheIsReportedAsItIs(boolean caches, String flags) {
    Host linux = Host.loggedIn(Host.diskOn(new MemoryDevice(1 << 30, 4096, caches)), "a");

    assertThat(linux.good("1a 00 08 00 04 00")).isEqualTo(hex("1f 00 10 08"));
    assertThat(linux.good("1a 00 08 00 20 00"))
        .startsWith(hex("1f 00 10 08 00200000 00000200 08 12" + flags));
  }

  @Test
  void whatIsSensedCanBeSelectedAndChangesNothing() {
    Host other = Host.loggedIn(disk, "b");
    byte[] all = host.good("5a 10 3f 00 000000 0100 00");
    assertThat(all).startsWith(hex("004e 00 10 01 00 0010 0000000000200000 00000000 00000200"));

    host.good("55 10 0000000000 %04x 00".formatted(all.length), all);

    other.good(TEST_UNIT_READY);
  }

  @ParameterizedTest
  @CsvSource({
    "00000000 0812 00 0000000000000000000000000000000000, 05/26/00", // the write cache off
    "00000008 00000000 00001000, 05/26/00", // another block length
    "00000000 0a06 000000000000, 05/26/00",
    "00000000 020e, 05/26/00",
    "00000000 0a0a 0010, 05/1a/00",
    "0000, 05/1a/00",
    WRITE_PROTECT + " 08, 05/1a/00"
  })
  void aBadListChangesNothing(String list, String status) {
    byte[] before = host.good("1a 00 3f 00 ff 00");

    assertThat(select(list)).isEqualTo(status);

    assertThat(host.good("1a 00 3f 00 ff 00")).isEqualTo(before);
  }

  @Test
  void nothingIsSaved() {
    assertThat(host.status("1a 00 ca 00 ff 00")).isEqualTo("05/39/00");
    assertThat(host.status("15 11 0000 10 00", hex(WRITE_PROTECT))).isEqualTo("05/24/00");
  }

  @Test
  void writeProtectionBindsEveryHostUntilAReset() {
    Host other = Host.loggedIn(disk, "b");

    assertThat(select(WRITE_PROTECT)).isEqualTo("GOOD");

    assertThat(host.good("1a 08 4a 00 ff 00")).startsWith(hex("0f 00 90 00 0a0a 04 00 08"));
    assertThat(other.status(read(0, 1))).isEqualTo("06/2a/01");
    assertThat(other.status(write(0, 1), blocks(1, 1))).isEqualTo("07/27/02");
    assertThat(other.good(read(0, 1))).isEqualTo(blocks(1, 0));

    Host.await(other.nexus.resetLogicalUnit());
    assertThat(other.status(TEST_UNIT_READY)).isEqualTo("06/29/03");
    other.good(write(0, 1), blocks(1, 1));
  }

  @Test
  void descriptorSenseCarriesThePointerAndTheInformation() {
    assertThat(select(DESCRIPTOR_SENSE)).isEqualTo("GOOD");

    assertThat(host.call("12 01 c7 00ff 00").sense())
        .isEqualTo(hex("72 05 24 00 00000008 02 06 0000 c00002 00"));
    assertThat(host.call("2f 02 00000000 00 0002 00", blocks(1, 0), blocks(1, 1)).sense())
        .isEqualTo(hex("72 0e 1d 00 0000000c 00 0a 80 00 0000000000000200"));
    assertThat(new Host(disk, "b").call(TEST_UNIT_READY).sense()).startsWith(hex("70"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2a 00 00000000 00 0001 00", // WRITE
        "93 08 0000000000000000 00000001 00 00", // WRITE SAME, unmapping
        "42 00 00000000 00 0018 00", // UNMAP
        "15 10 0000 00 00", // MODE SELECT
        "16 00 00 0000 00", // RESERVE
        "5f 03 00 0000 00000018 00" // CLEAR
      })
  void aReadOnlyLoginChangesNothingForOthers(String command) {
    Host reader = Host.loggedIn(disk.readOnly(), "reader");
    host.good("2a 00 00000000 00 0001 00", Host.blocks(1, 7));

    assertThat(reader.status(command, Host.blocks(1, 0))).isEqualTo("07/27/00");
    assertThat(reader.good("1a 00 08 00 04 00")).isEqualTo(hex("1f 00 90 08"));
    assertThat(reader.good("28 00 00000000 00 0001 00")).containsOnly(7);
    Host.await(reader.nexus.resetLogicalUnit());
    assertThat(host.good("1a 00 08 00 04 00")).isEqualTo(hex("1f 00 10 08"));
  }
}
