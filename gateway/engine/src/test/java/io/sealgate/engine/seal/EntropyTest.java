package io.sealgate.engine.seal;

import static io.sealgate.engine.Samples.noise;
import static io.sealgate.engine.Samples.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EntropyTest {
  @Test
  void theTableIsTheFloorOfTheLogarithm() {
    long sum = 0;
    for (int count = 1; count <= 65_536; count++) {
      double exact = 65_536 * log2(count);
      // No entry but a power of two's lies this near a whole number, so rounding cannot matter.
      assertThat(Entropy.log2(count)).isEqualTo((int) Math.floor(exact + 1e-8));
      sum += Entropy.log2(count);
    }
    assertThat(sum).isEqualTo(62523726917L);
  }

  @ParameterizedTest
  @EnumSource
  void theThresholdKeepsForgeriesBelowTwoToTheMinus128(BlockSize size) {
    int n = size.bytes();
    double histograms = 0;
    for (int i = 1; i <= 255; i++) {
      histograms += log2((double) (n + i) / i);
    }
    assertThat(histograms - n * (8 - Entropy.thresholdCentibits(size) / 100.0)).isLessThan(-128);
  }

  @ParameterizedTest
  @EnumSource
  void noBlockAboveTheThresholdPassesAndAllClearlyBelowDo(BlockSize size) {
    double threshold = Entropy.thresholdCentibits(size) / 100.0;
    byte[] block = noise(size.bytes(), 1);
    int passed = 0;
    for (int zeros = 0; zeros < size.bytes() / 8; zeros += size.bytes() / 4096) {
      Arrays.fill(block, 0, zeros, (byte) 0);
      if (Entropy.looksRandom(block, 0, size)) {
        assertThat(entropy(block)).isGreaterThan(threshold - 0.0001);
      } else {
        assertThat(entropy(block)).isLessThanOrEqualTo(threshold);
        passed++;
      }
    }
    assertThat(passed).isBetween(1, 511);
  }

  @ParameterizedTest
  @EnumSource
  void textAndZerosPassAndNoiseDoesNot(BlockSize size) {
    assertThat(Entropy.looksRandom(text(size.bytes(), 1), 0, size)).isFalse();
    assertThat(Entropy.looksRandom(new byte[size.bytes()], 0, size)).isFalse();
    assertThat(Entropy.looksRandom(noise(size.bytes(), 1), 0, size)).isTrue();
  }

  private static double entropy(byte[] block) {
    int[] counts = new int[256];
    for (byte value : block) {
      counts[value & 0xff]++;
    }
    return Arrays.stream(counts)
        .filter(count -> count > 0)
        .mapToDouble(count -> (double) count / block.length)
        .map(share -> -share * log2(share))
        .sum();
  }

  private static double log2(double value) {
    return StrictMath.log(value) / StrictMath.log(2);
  }
}
