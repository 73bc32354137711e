package io.sealgate.benchmarks.reuse;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.benchmarks.report.Report;
import io.sealgate.lab.replay.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ReuseExperimentTest {
  @Test
  void thePageHasAPlaceForAllThatIsReported() throws IOException {
    ReuseExperiment experiment = new ReuseExperiment();
    Report report = new Report();

    experiment.run(/* quick= */ true, report);

    assertThat(report.laidInto(Path.of("../../docs/experiments", experiment.page())))
        .contains(report.tables().get("reuse-traces").rows().getFirst().get(2));
  }

  @Test
  void exposureAgreesWithWhatTheTraceItselfImplies() throws IOException {
    Trial trial = Trial.run(Kernel.MATRIX_MULTIPLY, /* quick= */ true);
    Outcome oracle = trial.under(Trial.oracle(Trial.THRESHOLDS.getLast()));
    Outcome ned = trial.under(Trial.NED);

    assertThat(oracle.all().average())
        .isPositive()
        .isLessThanOrEqualTo(new Reuses(trial.trace()).averagePotential());
    assertThat(ned.written().maximum()).isEqualTo(1.0 / 3);
  }

  @Test
  void theHighestThresholdCoversEveryReuse() {
    for (Kernel kernel : Kernel.values()) {
      assertThat(new Reuses(kernel.trace(false)).shareBetween(-1, Trial.THRESHOLDS.getLast()))
          .isEqualTo(1);
    }
  }
}
