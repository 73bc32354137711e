package io.sealgate.gateway.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.gateway.memory.MemoryBudget.Jvm;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryBudgetTest {
  private static final long MIB = 1 << 20;

  @ParameterizedTest
  @CsvSource({
    "768, 576, 1024, 3840",
    "256, 256, 384, 1280",
    "128, 150, 224, 640",
    "8192, 192, 304, 960"
  })
  void theDefaultFillsThreeQuartersOfTheTighterLimit(
      long heap, long direct, long total, int connections) {
    MemoryBudget budget = MemoryBudget.of(null, 64 * MIB, new Jvm(heap * MIB, direct * MIB));

    assertThat(budget.totalBytes()).isEqualTo(total * MIB);
    assertThat(budget.s3Connections()).isEqualTo(connections);
  }

  @Test
  void theSharesAndPlaintextAddUpToWhatWasAskedFor() {
    MemoryBudget budget = MemoryBudget.of(650 * MIB, 10 * MIB, new Jvm(768 * MIB, 576 * MIB));

    assertThat(Stream.of(Share.values()).mapToLong(budget::bytes).sum()).isEqualTo(640 * MIB);
    assertThat(Share.S3_SOCKETS.weight + Share.S3_WINDOWS.weight).isEqualTo(Share.DIRECT_WEIGHT);
  }

  @ParameterizedTest
  @CsvSource({
    "385, 64, 256, at most 384 MiB",
    "223, 64, 256, at least 160 MiB",
    "300, 64, 100, -Xmx128m",
    "500, 200, 256, MaxDirectMemorySize"
  })
  void whatCannotWorkIsRefused(long asked, long plaintext, long heap, String cause) {
    assertThatThrownBy(
            () -> MemoryBudget.of(asked * MIB, plaintext * MIB, new Jvm(heap * MIB, 256 * MIB)))
        .hasMessageContaining(cause);
  }
}
