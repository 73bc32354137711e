package io.sealgate.engine.plaintext;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.engine.seal.BlockSize;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Streams whose reuse is known, judged on their second half, once there was time to learn. */
class ReuseProfilerTest {
  private static final int BLOCK = 4096;
  private static final int STEPS = 6000;
  private static final KeepPolicy SECURITY = KeepPolicy.SECURITY.withThreshold(100);
  private static final KeepPolicy PERFORMANCE = KeepPolicy.PERFORMANCE.withThreshold(100);
  private static final long FAR = 1 << 20;

  private final Random random = new Random(4);

  @Test
  void aLoopIsKeptUpToTheThresholdAndNotBeyond() {
    for (KeepPolicy policy : List.of(SECURITY, PERFORMANCE)) {
      assertThat(run(policy, i -> List.of(read(i % 101, 1))).kept(any -> true)).isEqualTo(1);
      assertThat(run(policy, i -> List.of(read(i % 102, 1))).kept(any -> true)).isZero();
    }
  }

  @Test
  void aScanBesideALoopIsNotKeptWhetherOrNotStreamsAreNamed() {
    for (int named : List.of(0, 1)) {
      Run run = run(PERFORMANCE, i -> List.of(read(i % 20, named), read(FAR + i, 2L * named)));
      assertThat(run.kept(access -> access.offsetBytes() < FAR * BLOCK)).isEqualTo(1);
      // An unnamed scan is known by its run, whose slot the loop takes now and then.
      assertThat(run.kept(access -> access.offsetBytes() >= FAR * BLOCK))
          .isLessThanOrEqualTo(named == 0 ? 0.01 : 0);
    }
  }

  @Test
  void thePresetsDifferInStreamsThatNoSplitExplains() {
    // Each block has about an even chance of coming up again in time, whatever came before.
    IntFunction<List<Access>> coinToss = i -> List.of(read(random.nextInt(150), 1));
    Run security = run(SECURITY, coinToss);
    Grouping groups = security.profiler().grouping();
    assertThat(groups.doubtful()).isGreaterThan(STEPS * 9 / 10);
    assertThat(security.kept(any -> true)).isLessThan(0.05);
    assertThat(run(PERFORMANCE, coinToss).kept(any -> true)).isGreaterThan(0.95);
  }

  @Test
  void aMixedStreamIsSplitByRegion() {
    Run run =
        run(
            SECURITY,
            i -> List.of(read(random.nextBoolean() ? random.nextInt(8) : scattered(), 1)));
    assertThat(run.kept(access -> access.offsetBytes() < FAR * BLOCK)).isGreaterThan(0.98);
    assertThat(run.kept(access -> access.offsetBytes() >= FAR * BLOCK)).isLessThan(0.02);
    Grouping groups = run.profiler().grouping();
    assertThat(groups.doubtful()).isLessThan(groups.doubtfulUnsplit() / 10);
  }

  @Test
  void theLastOfThreeReadsOfEachBlockIsToldFromTheOthers() {
    Run run = run(SECURITY, i -> List.of(read(i + 2, 1), read(i + 1, 1), read(i, 1)));
    assertThat(run.keptOfEvery(3, 0)).isGreaterThan(0.98);
    assertThat(run.keptOfEvery(3, 1)).isGreaterThan(0.98);
    assertThat(run.keptOfEvery(3, 2)).isLessThan(0.02);
  }

  @Test
  void smallReadsThroughABlockKeepItUntilItsEnd() {
    Run run = run(SECURITY, i -> List.of(new Access(false, 7, i * 1024L, 1024, 0)));
    assertThat(run.kept(access -> access.offsetBytes() % BLOCK < 3072)).isGreaterThan(0.98);
    assertThat(run.kept(access -> access.offsetBytes() % BLOCK == 3072)).isLessThan(0.02);
  }

  @Test
  void writesThatAreReadBackAreKeptButNotTheirReads() {
    Run run =
        run(
            PERFORMANCE,
            i -> List.of(new Access(true, i + 10, 0, 900, 0), new Access(false, i, 0, 900, 0)));
    assertThat(run.kept(Access::write)).isEqualTo(1);
    assertThat(run.kept(access -> !access.write())).isZero();
  }

  @Test
  void aStreamThatChangesItsWaysChangesItsGroup() {
    int change = STEPS / 2 - 300;
    assertThat(run(PERFORMANCE, i -> List.of(read(i < change ? i % 9 : i, 1))).kept(any -> true))
        .isZero();
    assertThat(run(SECURITY, i -> List.of(read(i < change ? i : i % 9, 1))).kept(any -> true))
        .isEqualTo(1);
  }

  @Test
  void aLongThresholdNeedNotPassBeforeQuickReuseIsBelieved() {
    KeepPolicy patient = SECURITY.withThreshold(10 * STEPS);
    assertThat(run(patient, i -> List.of(read(i % 20, 1))).kept(any -> true)).isEqualTo(1);
    assertThat(run(patient, i -> List.of(read(i, 1))).kept(any -> true)).isZero();
  }

  @Test
  void endlessStreamsAndHugeRequestsTakeBoundedMemory() {
    Run run = run(PERFORMANCE, i -> List.of(new Access(false, i, 0, 5L << 40, i + 1)));
    assertThat(run.profiler().profileCount()).isEqualTo(8192);
  }

  private long scattered() {
    return FAR + random.nextInt(1 << 24);
  }

  private static Access read(long block, long stream) {
    return new Access(false, 0, block * BLOCK, BLOCK, stream);
  }

  private static Run run(KeepPolicy policy, IntFunction<List<Access>> step) {
    Run run = new Run(new ReuseProfiler(policy, BlockSize.KIB_4), new ArrayList<>());
    for (int i = 0; i < STEPS; i++) {
      for (Access access : step.apply(i)) {
        long block = access.offsetBytes() / BLOCK * BLOCK;
        boolean kept = run.profiler().expectedAgain(access).test(block);
        if (i >= STEPS / 2) {
          run.answers().add(new Answer(access, kept));
        }
      }
    }
    return run;
  }

  private record Answer(Access access, boolean kept) {}

  private record Run(ReuseProfiler profiler, List<Answer> answers) {
    double kept(Predicate<Access> among) {
      return share(answers.stream().filter(answer -> among.test(answer.access())).toList());
    }

    double keptOfEvery(int period, int phase) {
      return share(
          IntStream.range(0, answers.size() / period)
              .mapToObj(i -> answers.get(i * period + phase))
              .toList());
    }

    private static double share(List<Answer> some) {
      return some.stream().mapToInt(answer -> answer.kept() ? 1 : 0).average().orElseThrow();
    }
  }
}
