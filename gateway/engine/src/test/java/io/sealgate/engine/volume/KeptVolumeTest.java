package io.sealgate.engine.volume;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.engine.KeepAll;
import io.sealgate.engine.Samples;
import io.sealgate.engine.index.PageMeter;
import io.sealgate.engine.plaintext.KeptBlocks;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeptVolumeTest {
  private static final int BLOCK = VolumeRig.BLOCK;

  private final KeepAll kept = new KeepAll();
  private final VolumeRig rig = new VolumeRig(1000 * BLOCK, Limits.DEFAULT);

  @AfterEach
  void close() {
    rig.close();
  }

  @Test
  void keptBlockSparesTheBackendUntilAnotherGatewayOverwritesIt() throws IOException {
    rig.kept = kept;
    rig.attach().write(0, Samples.noise(2 * BLOCK, 1));
    assertThat(rig.read(0, 2 * BLOCK)).isEqualTo(Samples.noise(2 * BLOCK, 1));
    assertThat(rig.backend.reads).hasValue(0);

    rig.kept = KeptBlocks.NONE;
    rig.attach().write(0, Samples.noise(2 * BLOCK, 2));
    rig.kept = kept;

    assertThat(rig.attach().read(0, 2 * BLOCK)).isEqualTo(Samples.noise(2 * BLOCK, 2));
  }

  @ParameterizedTest
  @CsvSource({"true, 0", "false, 2"})
  void cachedBlockIsSealedAtEveryWriteUnlessItIsKept(boolean keep, int counter) throws IOException {
    rig.kept = keep ? kept : KeptBlocks.NONE;
    rig.writeBack = true;
    rig.attach();
    for (int seed = 0; seed < 3; seed++) {
      rig.write(0, Samples.noise(BLOCK, seed));
      assertThat(rig.read(0, BLOCK)).isEqualTo(Samples.noise(BLOCK, seed));
    }
    assertThat(kept.waitingBytes).hasValue(keep ? BLOCK : 0);

    rig.volume.flush();

    assertThat(rig.locate(0).counter()).isEqualTo(counter);
    assertThat(kept.waitingBytes).hasValue(0);
  }

  @Test
  void trimAndCloseLetGoOfWhatWaitsInTheClear() throws IOException {
    rig.kept = kept;
    rig.writeBack = true;
    rig.attach().write(0, Samples.noise(3 * BLOCK, 1));

    rig.volume.trim(0, BLOCK);
    assertThat(kept.waitingBytes).hasValue(2 * BLOCK);

    rig.close();
    assertThat(kept.waitingBytes).hasValue(0);
  }

  @Test
  void meterHearsOfAllThatIsWrittenBesidesBlocks() throws IOException {
    AtomicLong written = new AtomicLong();
    rig.meter =
        (traffic, bytes) -> written.addAndGet(traffic == PageMeter.Traffic.WRITTEN ? bytes : 0);
    rig.attach().write(0, Samples.noise(300 * BLOCK, 1));
    rig.volume.settle();

    assertThat(written).hasValue(rig.backend.bytesWritten.get() - 300 * BLOCK);
  }
}
