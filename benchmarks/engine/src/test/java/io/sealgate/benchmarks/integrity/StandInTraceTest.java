package io.sealgate.benchmarks.integrity;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.benchmarks.integrity.StandInTrace.Request;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

final class StandInTraceTest {
  @ParameterizedTest
  @FieldSource("io.sealgate.benchmarks.integrity.TraceCounts#ALL")
  void aTraceHasExactlyItsCountsAndReadsOnlyWhatIsWritten(TraceCounts counts) {
    StandInTrace trace = StandInTrace.generate(counts, StandInTrace.USUAL_OVERWRITES);
    int[] lengths = new int[counts.files()];
    int written = 0;
    int read = 0;
    for (Request request : trace.requests()) {
      int length = lengths[request.file()];
      assertThat(request.blocks()).isBetween(1, StandInTrace.MAX_REQUEST_BLOCKS);
      if (request.write()) {
        assertThat(request.firstBlock()).isLessThanOrEqualTo(length);
        lengths[request.file()] = Math.max(length, request.endBlock());
        written += request.blocks();
      } else {
        assertThat(request.endBlock()).isLessThanOrEqualTo(length);
        read += request.blocks();
      }
    }

    assertThat(written).isEqualTo(counts.blockWrites());
    assertThat(read).isEqualTo(counts.blockReads());
    assertThat(lengths).doesNotContain(0);
    assertThat(trace.fileBlocks()).isEqualTo(IntStream.of(lengths).boxed().toList());
    assertThat(StandInTrace.generate(counts, StandInTrace.USUAL_OVERWRITES)).isEqualTo(trace);
  }
}
