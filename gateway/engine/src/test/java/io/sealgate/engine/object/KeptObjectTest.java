package io.sealgate.engine.object;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.engine.KeepAll;
import io.sealgate.engine.Samples;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.tree.Root;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class KeptObjectTest {
  private final KeepAll kept = new KeepAll();
  private final Rig rig = new Rig(Scheme.MERKLE, BlockSize.KIB_4, 1 << 20);

  @AfterEach
  void close() {
    rig.close();
  }

  @Test
  void rangesAreRightWhicheverBlocksAreKept() throws IOException {
    byte[][] parts = {Samples.noise(1_300_001, 1), Samples.text(5000, 2), Samples.noise(70_000, 3)};
    byte[] content = Rig.concat(parts);
    rig.kept = kept;
    Root root = rig.store(parts);
    Random random = new Random(1);

    for (int round = 0; round < 200; round++) {
      int from =
          random.nextBoolean()
              ? random.nextInt(content.length)
              : content.length - random.nextInt(90_000);
      int to = Math.min(content.length, from + random.nextInt(300_000));
      assertThat(rig.read(root, from, to - from)).isEqualTo(Arrays.copyOfRange(content, from, to));
      kept.blocks.keySet().removeIf(offset -> random.nextInt(20) == 0);
    }
  }

  @Test
  void keptObjectNeedsNoBackendAndIsNotServedForItsSuccessor() throws IOException {
    Root successor = rig.store(Samples.noise(10_000, 2));
    rig.kept = kept;
    Root first = rig.store(Samples.noise(10_000, 1));
    rig.backend.delete(first.top().orElseThrow().page().blob());

    assertThat(rig.read(first)).isEqualTo(Samples.noise(10_000, 1));
    assertThat(rig.read(successor)).isEqualTo(Samples.noise(10_000, 2));
  }
}
