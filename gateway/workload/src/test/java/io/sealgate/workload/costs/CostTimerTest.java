package io.sealgate.workload.costs;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.BlockCosts;
import io.sealgate.contract.Costs;
import io.sealgate.contract.SchemeCosts;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Entropy;
import io.sealgate.engine.seal.Shrinkage;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CostTimerTest {
  @Test
  void timesEveryStepEvenWithNoTimeAndKeepsTheBest() {
    CostTimer timer = new CostTimer(123);
    Costs first = timer.measure(Duration.ZERO);
    List<Double> before = timesOf(first);
    List<Double> after = timesOf(timer.measure(Duration.ZERO));

    assertThat(first.getBlobBytes()).isEqualTo(123);
    assertThat(first.getSchemesList())
        .extracting(SchemeCosts::getScheme)
        .containsExactly("merkle", "merkle-xts", "entropy", "compress");
    assertThat(before)
        .hasSize(4 * 3 * 3 * 2)
        .allMatch(nanos -> nanos > 0 && Double.isFinite(nanos));
    assertThat(after).zipSatisfy(before, (now, then) -> assertThat(now).isLessThanOrEqualTo(then));
  }

  @ParameterizedTest
  @EnumSource
  void eachSampleTakesThePathThatItIsTimedFor(BlockSize size) {
    byte[] text = Samples.text();
    byte[] noise = Samples.noise();
    byte[] both = Samples.textAfterNoise(size.bytes());
    for (int at = 0; at < text.length; at += size.bytes()) {
      assertThat(Shrinkage.of(text, at, size)).isEqualTo(Shrinkage.BY_ITS_FRONT);
      assertThat(Shrinkage.of(both, at, size)).isEqualTo(Shrinkage.AS_A_WHOLE);
      assertThat(Shrinkage.of(noise, at, size)).isEqualTo(Shrinkage.TOO_LITTLE);
      assertThat(Entropy.looksRandom(text, at, size)).isFalse();
      assertThat(Entropy.looksRandom(noise, at, size)).isTrue();
    }
  }

  private static List<Double> timesOf(Costs costs) {
    return costs.getSchemesList().stream()
        .flatMap(scheme -> scheme.getByBlockSizeList().stream())
        .flatMap((BlockCosts block) ->
            Stream.of(block.getText(), block.getNoise(), block.getBarelyCompressible()))
        .flatMap(step -> Stream.of(step.getSealNanos(), step.getOpenNanos()))
        .toList();
  }
}
