package io.sealgate.engine.volume;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CountersTest {
  @Test
  void matchAnArrayAndKeepNoNeedlessStep() {
    Counters counters = new Counters();
    int[] expected = new int[42];
    Random random = new Random(1);
    for (int step = 0; step < 2000; step++) {
      int first = random.nextInt(40);
      for (int block = first; block < Math.min(41, first + random.nextInt(20)); block++) {
        assertThat(counters.take(block)).isEqualTo(expected[block]++);
      }
      assertThat(counters.stepCount())
          .isEqualTo(
              IntStream.range(0, 42)
                  .filter(i -> expected[i] != (i == 0 ? 0 : expected[i - 1]))
                  .count());
    }
  }
}
