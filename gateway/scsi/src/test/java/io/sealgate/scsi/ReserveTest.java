package io.sealgate.scsi;

import static io.sealgate.scsi.Host.TEST_UNIT_READY;
import static io.sealgate.scsi.Host.await;
import static io.sealgate.scsi.Host.blocks;
import static io.sealgate.scsi.Host.read;
import static io.sealgate.scsi.Host.write;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** RESERVE and RELEASE. */
class ReserveTest {
  private static final String RESERVE = "16 00 00 0000 00";

  private final ScsiDisk disk = Host.diskOn(new MemoryDevice(1 << 20));
  private final Host holder = Host.loggedIn(disk, "a");
  private final Host other = Host.loggedIn(disk, "b");

  @ParameterizedTest
  @CsvSource({"16, 17", "56, 57"})
  void keepsOthersOutUntilTheHolderReleases(String reserve, String release) {
    holder.good(reserve);
    holder.good(reserve);
    other.good(release);

    assertThat(other.status(reserve)).isEqualTo("CONFLICT");
    assertThat(other.status(read(0, 1))).isEqualTo("CONFLICT");
    assertThat(other.status(TEST_UNIT_READY)).isEqualTo("CONFLICT");
    assertThat(other.status("1b 00 00 00 00 00")).isEqualTo("CONFLICT");
    assertThat(holder.status("5e 00 0000000000 0100 00")).isEqualTo("CONFLICT");
    other.good("12 00 00 0024 00");
    other.good("25 00 00000000 0000 00 00");
    holder.good(write(0, 1), blocks(1, 1));

    holder.good(release);
    other.good(reserve);
  }

  @Test
  void endsWithTheHoldersLoginAndNoOther() {
    holder.good(RESERVE);

    await(new Host(disk, "c").nexus.close());
    assertThat(other.status(RESERVE)).isEqualTo("CONFLICT");

    await(holder.nexus.close());
    other.good(RESERVE);
  }

  @Test
  void endsWithAReset() {
    holder.good(RESERVE);

    await(other.nexus.resetLogicalUnit());

    assertThat(other.status(RESERVE)).isEqualTo("06/29/03");
    other.good(RESERVE);
    assertThat(holder.status(read(0, 1))).isEqualTo("06/29/03");
    assertThat(holder.status(read(0, 1))).isEqualTo("CONFLICT");
  }
}
