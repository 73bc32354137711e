package io.sealgate.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.simulation.faults.Removal;
import io.sealgate.simulation.model.Violation;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The simulation can fail. Each test runs seeds until one does, which is usually among the first.
 */
@Tag("full")
class RemovalTest {
  private static final int MOST_SEEDS = 200;

  @Test
  void withoutTheFencingCheckALateWriteUndoesWhatTheSuccessorServed() {
    assertThat(firstViolation(Removal.FENCING_CHECK)).isEqualTo(Violation.Kind.LOST_WRITE);
  }

  @Test
  void withTheRootBeforeTheDataAPowerCutLosesAnAcknowledgedWrite() {
    assertThat(firstViolation(Removal.DATA_BEFORE_ROOT))
        .isIn(Violation.Kind.LOST_WRITE, Violation.Kind.FALSE_ALARM);
  }

  @Test
  void withoutThePinCollectionDeletesWhatACheckpointNames() {
    assertThat(firstViolation(Removal.CHECKPOINT_PIN)).isEqualTo(Violation.Kind.BROKEN_CHECKPOINT);
  }

  @Test
  void withoutTheWaitForReadLeasesAGatewayServesASupersededRoot() {
    assertThat(firstViolation(Removal.READ_LEASE_WAIT)).isEqualTo(Violation.Kind.LOST_WRITE);
  }

  private static Violation.Kind firstViolation(Removal removal) {
    Outcome failed =
        LongStream.rangeClosed(1, MOST_SEEDS)
            .mapToObj(seed -> Outcome.of(seed, removal))
            .filter(outcome -> outcome.failure().isPresent())
            .findFirst()
            .orElseThrow(() -> new AssertionError("no seed misses " + removal));
    Outcome intact = Outcome.of(failed.seed(), Removal.NOTHING);

    assertThat(intact.failure()).withFailMessage(intact::report).isEmpty();
    assertThat(failed.failure())
        .withFailMessage(failed::report)
        .containsInstanceOf(Violation.class);
    return ((Violation) failed.failure().orElseThrow()).kind();
  }
}
