package io.sealgate.engine.volume;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.engine.Samples;
import io.sealgate.engine.blockmap.StoredBlock;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The keys of the blobs that a volume holds are all that it needs. */
class RekeyTest {
  private static final int BLOCK = VolumeRig.BLOCK;
  private static final int SIZE = 600 * BLOCK;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void noOtherKeyIsEverNeededAndAPassLeavesOnlyTheNewest(int seed) throws IOException {
    Random random = new Random(seed);
    byte[] model = new byte[SIZE];
    try (VolumeRig rig = new VolumeRig(SIZE, VolumeRig.TIGHT)) {
      rig.writeBack = seed % 2 == 0;
      rig.attach();
      for (int step = 0; step < 150; step++) {
        int offset = random.nextInt(SIZE - 20 * BLOCK);
        int length = 1 + random.nextInt(20 * BLOCK);
        switch (random.nextInt(14)) {
          case 0 -> rig.rotateKey();
          case 1 -> rig.compact();
          case 2 -> rig.sealWith(oneOf(random, Scheme.values()), oneOf(random, BlockSize.values()));
          case 3 -> assertReadsWithHeldKeysAlone(rig, model);
          case 4 -> rig.volume.reseal(0);
          case 5 -> {
            rig.volume.trim(offset, length);
            Arrays.fill(model, offset, offset + length, (byte) 0);
          }
          default -> {
            byte[] content = Samples.noise(length, step);
            rig.write(offset, content);
            System.arraycopy(content, 0, model, offset, length);
          }
        }
      }
      rig.rotateKey();

      rig.resealAll();

      assertThat(rig.volume.finishResealing()).isTrue();
      assertThat(rig.trusted.keysInUse()).containsExactly(rig.policy().key().version());
      assertReadsWithHeldKeysAlone(rig, model);
    }
  }

  @Test
  void anEmptiedVolumeLetsGoOfItsKeyToo() throws IOException {
    try (VolumeRig rig = new VolumeRig(SIZE, VolumeRig.TIGHT).attach()) {
      rig.write(0, Samples.noise(BLOCK, 1));
      rig.volume.trim(0, SIZE);
      rig.rotateKey();

      assertThat(rig.resealAll().movedBytes()).isZero();
      assertThat(rig.volume.finishResealing()).isTrue();

      assertThat(rig.trusted.keysInUse()).containsExactly(rig.policy().key().version());
      assertReadsWithHeldKeysAlone(rig, new byte[SIZE]);
    }
  }

  @Test
  void aDamagedBlockKeepsItsKeyInUse() throws IOException {
    try (VolumeRig rig = new VolumeRig(SIZE, VolumeRig.TIGHT).attach()) {
      rig.write(0, Samples.noise(40 * BLOCK, 1));
      StoredBlock hurt = rig.locate(3);
      rig.backend.blobs.get(hurt.blob())[(int) hurt.offsetBytes()] ^= 1;
      rig.rotateKey();

      assertThat(rig.resealAll().damagedBytes()).isPositive();

      assertThat(rig.volume.finishResealing()).isFalse();
      assertThat(rig.trusted.keysInUse()).contains(Samples.KEY.version());
    }
  }

  private static void assertReadsWithHeldKeysAlone(VolumeRig rig, byte[] model) throws IOException {
    rig.volume.flush();
    rig.keys
        .keySet()
        .removeIf(version ->
            !rig.trusted.keysInUse().contains(version)
                && !version.equals(rig.policy().key().version()));
    rig.attachWithoutIndex();
    assertThat(rig.read(0, SIZE)).isEqualTo(model);
  }

  private static <T> T oneOf(Random random, T[] choices) {
    return choices[random.nextInt(choices.length)];
  }
}
