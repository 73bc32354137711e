package io.sealgate.gateway.rewrite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The clock stands still unless a test moves it, so only a change can end a wait. */
@Timeout(60)
class PaceTest {
  private final AtomicLong nanos = new AtomicLong();
  private final Pace pace = new Pace(nanos::get);

  @Test
  void workIsPaidForAtTheRateInForce() throws StoppedException {
    pace.set(1000, false);
    pace.take(4000);
    assertThat(delay()).hasSeconds(4);

    pass(Duration.ofSeconds(1));
    pace.set(3000, false);
    assertThat(delay()).hasSeconds(1);
  }

  @Test
  void aLongRestEarnsLittleCredit() {
    pace.set(1000, false);
    pass(Duration.ofHours(1));
    pace.charge(2250);
    assertThat(delay()).hasSeconds(2);
  }

  @Test
  void liftingTheThrottleEndsAWait() throws Exception {
    pace.set(1, false);
    pace.take(1_000_000);
    FutureTask<?> next = waiting(() -> pace.take(1));

    pace.set(0, false);

    next.get();
    assertThat(delay()).isZero();
  }

  @Test
  void aPauseEndsNewWorkAndHoldsWorkThatIsWorthKeeping() throws Exception {
    pace.set(0, true);
    assertThatThrownBy(() -> pace.take(1)).isInstanceOf(StoppedException.class);
    FutureTask<?> resumed = waiting(() -> pace.takeThroughPause(1));
    pace.set(0, false);
    resumed.get();

    pace.set(0, true);
    FutureTask<?> stopped = waiting(() -> pace.takeThroughPause(1));
    pace.stop();
    assertThatThrownBy(stopped::get).hasCauseInstanceOf(StoppedException.class);
  }

  private interface Call {
    void make() throws StoppedException;
  }

  private static FutureTask<?> waiting(Call call) {
    FutureTask<?> task =
        new FutureTask<>(() -> {
          call.make();
          return true;
        });
    Thread thread = Thread.ofPlatform().daemon().start(task);
    while (thread.getState() != Thread.State.TIMED_WAITING) {
      assertThat(task.isDone()).isFalse();
      Thread.onSpinWait();
    }
    return task;
  }

  private void pass(Duration time) {
    nanos.addAndGet(time.toNanos());
  }

  private Duration delay() {
    return Duration.ofNanos(pace.delayNanos());
  }
}
