package io.sealgate.scsi;

import static io.sealgate.scsi.Host.blocks;
import static io.sealgate.scsi.Host.concat;
import static io.sealgate.scsi.Host.hex;
import static io.sealgate.scsi.Host.read;
import static io.sealgate.scsi.Host.write;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ProvisioningTest {
  private static final long BLOCKS = 1L << 37;

  private final Host host = Host.loggedIn(Host.diskOn(new MemoryDevice(BLOCKS * 512)), "a");

  private static String writeSame(int flags, long lba, int blocks) {
    return "93 %02x %016x %08x 00 00".formatted(flags, lba, blocks);
  }

  private static String run(long lba, long blocks, boolean mapped) {
    return "%016x %08x %02x 000000".formatted(lba, blocks, mapped ? 0 : 1);
  }

  private static String extent(long lba, long blocks) {
    return "%016x %08x 00000000".formatted(lba, blocks);
  }

  private byte[] statusFrom(long lba, int descriptors) {
    return host.good("9e 12 %016x %08x 00 00".formatted(lba, 8 + 16 * descriptors));
  }

  private String unmap(String extents) {
    int bytes = hex(extents).length;
    return host.status(
        "42 00 00000000 00 %04x 00".formatted(bytes + 8),
        hex("%04x %04x 00000000".formatted(bytes + 6, bytes) + extents));
  }

  @Test
  void unmappedBlocksReadAsZerosAtAnyAlignment() {
    host.good(write(0, 32), blocks(32, 1));

    assertThat(unmap(extent(3, 14) + extent(30, 0xffff_ffffL))).isEqualTo("GOOD");

    assertThat(host.good(read(0, 32)))
        .isEqualTo(concat(blocks(3, 1), blocks(14, 0), blocks(13, 1), blocks(2, 0)));
    assertThat(statusFrom(1, 3))
        .isEqualTo(
            hex("00000034 00000000" + run(1, 7, true) + run(8, 8, false) + run(16, 16, true)));
  }

  @Test
  void aBadListUnmapsNothing() {
    host.good(write(0, 8), blocks(8, 1));

    assertThat(unmap(extent(0, 8) + extent(BLOCKS - 1, 2))).isEqualTo("05/21/00");
    assertThat(unmap(extent(0, 8).repeat(33))).isEqualTo("05/26/00");
    assertThat(host.status("42 00 00000000 00 0018 00", new byte[16])).isEqualTo("05/1a/00");
    assertThat(host.good(read(0, 8))).isEqualTo(blocks(8, 1));
  }

  @Test
  void aHugeHoleIsReportedInPiecesThatEndOnPhysicalBlocks() {
    assertThat(statusFrom(3, 2))
        .endsWith(hex(run(3, (1L << 31) - 3, false) + run(1L << 31, 1L << 31, false)));
    assertThat(statusFrom(BLOCKS - 1, 5)).hasSize(24).endsWith(hex(run(BLOCKS - 1, 1, false)));
    assertThat(host.status("9e 12 %016x 00000018 00 00".formatted(BLOCKS))).isEqualTo("05/21/00");
  }

  @Test
  void writeSameFillsARangeLongerThanOneTransferEvenWithTheUnmapBit() {
    host.good(writeSame(0x08, 3, 8200), blocks(1, 7));

    assertThat(host.good(read(0, 8192))).isEqualTo(concat(blocks(3, 0), blocks(8189, 7)));
    assertThat(host.good(read(8192, 12))).isEqualTo(concat(blocks(11, 7), blocks(1, 0)));
  }

  @Test
  void writeSameOfZerosOrOfNoBufferUnmaps() {
    host.good(write(0, 24), blocks(24, 1));

    host.good(writeSame(0x09, 0, 8));
    host.good("41 08 00000008 00 0008 00", blocks(1, 0));

    assertThat(host.good(read(0, 24))).isEqualTo(concat(blocks(16, 0), blocks(8, 1)));
    assertThat(statusFrom(0, 1)).endsWith(hex(run(0, 16, false)));
  }

  @Test
  void writeSameNeverTakesAMistakeForZeros() {
    host.good(write(0, 1), blocks(1, 1));

    assertThat(host.status(writeSame(0, 0, 1))).isEqualTo("05/24/00");
    assertThat(host.status(writeSame(0, 0, 1), new byte[256])).isEqualTo("05/24/00");
    assertThat(host.status(writeSame(0, 0, 0), blocks(1, 0))).isEqualTo("05/24/00");
    assertThat(host.status(writeSame(0, 0, 32769), blocks(1, 0))).isEqualTo("05/24/00");
    assertThat(host.good(read(0, 1))).isEqualTo(blocks(1, 1));
  }
}
