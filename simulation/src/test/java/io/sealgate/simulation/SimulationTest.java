package io.sealgate.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.simulation.faults.Removal;
import org.junit.jupiter.api.Test;

class SimulationTest {
  /** Any change to the product deals the seeds anew, so a rare effect may take a few more. */
  private static final int QUICK_SET = 30;

  @Test
  void theQuickSetKeepsEveryPromiseAndBringsAboutEveryEffect() {
    Totals totals = new Totals();
    for (long seed = 1;
        seed <= QUICK_SET || (seed <= Seeds.FULL_SET && !totals.neverSeen().isEmpty());
        seed++) {
      Outcome outcome = Outcome.of(seed, Removal.NOTHING);
      assertThat(outcome.failure()).withFailMessage(outcome::report).isEmpty();
      totals.add(outcome.summary());
    }

    assertThat(totals.neverSeen()).as(totals.table()).isEmpty();
  }

  @Test
  void aSeedTakesTheSameStepsAgain() {
    String first = Outcome.of(1, Removal.NOTHING).chronicle().steps();
    String other = Outcome.of(2, Removal.NOTHING).chronicle().steps();

    assertThat(Outcome.of(1, Removal.NOTHING).chronicle().steps())
        .isEqualTo(first)
        .isNotEqualTo(other);
  }
}
