package io.sealgate.engine.volume;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.engine.Samples;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WriteMemoryTest {
  private static final int MIB = 1 << 20;

  @Test
  void writeBackVolumesStayWithinWhatTheyShareAndLoseNothing() throws IOException {
    WriteMemory memory = new WriteMemory(4 * MIB);
    byte[] content = Samples.noise(MIB, 1);
    List<VolumeRig> rigs = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      VolumeRig rig = new VolumeRig(4 * MIB, Limits.DEFAULT);
      rig.writeBack = true;
      rig.memory = memory;
      rigs.add(rig.attach());
    }

    for (VolumeRig rig : rigs) {
      for (int i = 0; i < 4; i++) {
        rig.write((long) i * MIB, content);
        assertThat(memory.usedBytes())
            .as("the share, and the shortest journals")
            .isBetween(1L, 5L * MIB);
      }
    }

    for (VolumeRig rig : rigs) {
      rig.volume.flush();
      assertThat(rig.attach().read(3 * MIB, MIB)).isEqualTo(content);
      rig.close();
    }
    assertThat(memory.usedBytes()).isZero();
  }
}
