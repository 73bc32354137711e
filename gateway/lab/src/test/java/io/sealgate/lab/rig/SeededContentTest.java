package io.sealgate.lab.rig;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Entropy;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class SeededContentTest {
  @Test
  void anyRangeIsThatOfTheWholeAndSeedsDiffer() {
    byte[] whole = SeededContent.mixed(7, 0.5, 8192).bytes(100_000);
    byte[] range = new byte[50_003];
    SeededContent.mixed(7, 0.5, 8192).fill(12_345, range, 3, 50_000);

    assertThat(Arrays.copyOfRange(range, 3, 50_003))
        .isEqualTo(Arrays.copyOfRange(whole, 12_345, 62_345));
    assertThat(SeededContent.mixed(8, 0.5, 8192).bytes(100_000)).isNotEqualTo(whole);
  }

  @ParameterizedTest
  @EnumSource
  void theEngineSeesTheShareOfRandomBlocksThatWasAskedFor(BlockSize size) {
    assertThat(randomShare(SeededContent.text(1), size)).isZero();
    assertThat(randomShare(SeededContent.random(1), size)).isOne();
    assertThat(randomShare(SeededContent.mixed(1, 0.25), size)).isBetween(0.15, 0.35);
  }

  private static double randomShare(SeededContent content, BlockSize size) {
    byte[] bytes = content.bytes(8 << 20);
    return IntStream.range(0, bytes.length / size.bytes())
        .map(block -> Entropy.looksRandom(bytes, block * size.bytes(), size) ? 1 : 0)
        .average()
        .orElseThrow();
  }
}
