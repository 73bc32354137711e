package io.sealgate.lab.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.sealgate.advisor.Goal;
import io.sealgate.advisor.Prediction;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.lab.rig.LocalEngine;
import io.sealgate.lab.rig.LocalVolume;
import io.sealgate.lab.rig.SeededContent;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The advisor has its own account of the stored format. This holds it to the engine's. */
class PredictedBytesTest {
  private static final int MIB = 1 << 20;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"0, 65536, 0.1", "1, 65536, 0.1", "0.5, 65536, 10", "0.7, 4096, 10"})
  void ofObjects(double randomShare, int runBytes, double percent) throws IOException {
    List<byte[]> files = new ArrayList<>();
    for (int size : List.of(0, 100, 4096, 5000, 16_384, 70_000, 131_072, 300_001, 3 * MIB + 5)) {
      files.add(SeededContent.mixed(size, randomShare, runBytes).bytes(size));
      Files.write(folder.resolve("f" + size), files.getLast());
    }
    try (LocalEngine engine = LocalEngine.inMemory()) {
      for (Prediction predicted : predictions(folder)) {
        long realBytes = 0;
        for (byte[] file : files) {
          realBytes += engine.store(policy(engine, predicted), file).integrityBytes();
        }
        assertThat(predicted.integrityBytes())
            .as("%s", predicted.choice())
            .isCloseTo(realBytes, withinPercentage(percent));
      }
    }
  }

  @Test
  void ofAnImageWithHoles() throws IOException {
    Path image = folder.resolve("disk.img");
    byte[] data = SeededContent.mixed(1, 0.3).bytes(MIB);
    List<Long> places = List.of(0L, 1L * MIB, 2L * MIB, 20L * MIB, 41L * MIB, 42L * MIB);
    try (RandomAccessFile file = new RandomAccessFile(image.toFile(), "rw")) {
      for (long place : places) {
        file.seek(place);
        file.write(data);
      }
    }
    try (LocalEngine engine = LocalEngine.inMemory()) {
      for (Prediction predicted : predictions(image)) {
        try (LocalVolume volume = engine.attach(policy(engine, predicted), 64 * MIB, false)) {
          for (long place : places) {
            volume.device().write(place, data, 0, data.length);
          }
          volume.device().settle();
          assertThat(predicted.integrityBytes())
              .as("%s", predicted.choice())
              .isCloseTo(volume.usage().integrityBytes(), withinPercentage(10));
          assertThat(predicted.storedBytes() - predicted.integrityBytes())
              .isEqualTo(volume.usage().mappedBytes());
        }
      }
    }
  }

  private static List<Prediction> predictions(Path path) throws IOException {
    List<Prediction> all = Analysis.of(path, Goal.SPACE, 0, FixedCosts::get).advice().predictions();
    assertThat(all).hasSize(Scheme.values().length * BlockSize.values().length);
    return all;
  }

  private static SealingPolicy policy(LocalEngine engine, Prediction predicted) {
    return engine.policy(
        Scheme.named(predicted.scheme()), BlockSize.ofBytes(predicted.blockSizeBytes()));
  }
}
