package io.sealgate.engine.volume;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VolumeModelTest {
  private interface Script {
    void run(VolumeModel model) throws IOException;
  }

  @ParameterizedTest
  @CsvSource({
    "MERKLE, KIB_4, false, 1",
    "MERKLE, KIB_4, true, 2",
    "MERKLE, KIB_16, false, 3",
    "MERKLE_XTS, KIB_4, false, 4",
    "MERKLE_XTS, KIB_64, true, 5",
    "ENTROPY, KIB_4, true, 6",
    "ENTROPY, KIB_16, false, 7",
    "COMPRESS, KIB_4, false, 8",
    "COMPRESS, KIB_4, true, 9"
  })
  void matchesAnArrayThroughCrashesAndRefusals(
      Scheme scheme, BlockSize blockSize, boolean writeBack, long seed) throws IOException {
    run(scheme, blockSize, writeBack, seed, blockSize == BlockSize.KIB_4 ? 600 : 150);
  }

  @ParameterizedTest
  @CsvSource({"false, 21", "false, 22", "true, 23", "true, 24"})
  void matchesAnArrayWhileItsSealingChanges(boolean writeBack, long seed) throws IOException {
    run(
        new VolumeModel(Scheme.MERKLE, BlockSize.KIB_4, writeBack, seed),
        seed,
        600,
        VolumeModel::stepWhileResealing);
  }

  @Test
  @Tag("full")
  void matchesAnArrayWhileItsSealingChangesForManySeeds() throws IOException {
    for (int seed = 200; seed < 232; seed++) {
      run(
          new VolumeModel(Scheme.MERKLE, BlockSize.KIB_4, seed % 4 >= 2, seed),
          seed,
          1000,
          VolumeModel::stepWhileResealing);
    }
  }

  @Test
  @Tag("full")
  void matchesAnArrayForManySeeds() throws IOException {
    for (int seed = 100; seed < 164; seed++) {
      run(List.of(Scheme.values()).get(seed % 4), BlockSize.KIB_4, seed % 8 >= 4, seed, 1000);
    }
  }

  private static void run(
      Scheme scheme, BlockSize blockSize, boolean writeBack, long seed, int steps)
      throws IOException {
    run(new VolumeModel(scheme, blockSize, writeBack, seed), seed, steps, VolumeModel::step);
  }

  private static void run(VolumeModel model, long seed, int steps, Script oneStep)
      throws IOException {
    Random faults = new Random(-seed);
    try (model) {
      for (int step = 0; step < steps; step++) {
        switch (faults.nextInt(25)) {
          case 0 -> model.rig.faults.crashIn(faults.nextInt(40));
          case 1, 2 -> model.rig.faults.failOnceIn(faults.nextInt(40));
          default -> {}
        }
        oneStep.run(model);
      }
      model.finish();
    }
  }

  @ParameterizedTest
  @CsvSource({"false, true", "false, false", "true, true", "true, false"})
  void survivesAFaultAtEveryStepOfEveryCommit(boolean writeBack, boolean crash) throws IOException {
    assertThat(breakEveryStep(writeBack, crash, VolumeModel::writeFoldAndCompact))
        .isGreaterThan(80);
  }

  @ParameterizedTest
  @CsvSource({"false, true", "false, false", "true, true", "true, false"})
  void survivesAFaultAtEveryStepOfARewrite(boolean writeBack, boolean crash) throws IOException {
    assertThat(breakEveryStep(writeBack, crash, model -> model.writeAndReseal(BlockSize.KIB_64)))
        .isGreaterThan(30);
  }

  /** The same run again and again, each time broken one step later. Returns how many there are. */
  private static int breakEveryStep(boolean writeBack, boolean crash, Script script)
      throws IOException {
    int stepsTaken = Integer.MAX_VALUE;
    for (int faultAt = 0; faultAt <= stepsTaken; faultAt++) {
      try (VolumeModel model = new VolumeModel(Scheme.MERKLE, BlockSize.KIB_4, writeBack, 11)) {
        if (crash) {
          model.rig.faults.crashIn(faultAt);
        } else {
          model.rig.faults.failOnceIn(faultAt);
        }
        script.run(model);
        stepsTaken = model.rig.faults.steps();
        model.finish();
      }
    }
    return stepsTaken;
  }
}
