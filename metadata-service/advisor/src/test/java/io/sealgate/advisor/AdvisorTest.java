package io.sealgate.advisor;

import static io.sealgate.advisor.Examples.KIB;
import static io.sealgate.advisor.Examples.MIB;
import static io.sealgate.advisor.Examples.USUAL_RATES;
import static io.sealgate.advisor.Examples.bucket;
import static io.sealgate.advisor.Examples.contents;
import static io.sealgate.advisor.Examples.costs;
import static io.sealgate.advisor.Examples.requests;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.Contents;
import io.sealgate.contract.Costs;
import io.sealgate.contract.Requests;
import io.sealgate.contract.Workload;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdvisorTest {
  private static final Choice MERKLE_4 = new Choice("merkle", 4 * KIB);
  private static final Choice MERKLE_64 = new Choice("merkle", 64 * KIB);
  private static final Contents TEXT = contents(0, 1);
  private static final Contents NOISE = contents(1, 0);
  private static final Requests NO_READS = Requests.getDefaultInstance();

  private final Advisor advisor = new Advisor(costs(USUAL_RATES));

  @Test
  void under64MibWrittenIsTooLittleTraffic() {
    Choice present = new Choice("merkle-xts", 16 * KIB);
    Advice advice = advisor.advise(bucket(present, 7, TEXT, NO_READS), Goal.SPACE);

    assertThat(advice.verdict()).isEqualTo(Advice.TOO_LITTLE_TRAFFIC);
    assertThat(advice.choice()).isEqualTo(present);
    assertThat(advice.reason()).contains("too little traffic", "56 MiB", "64 MiB");
    assertThat(advice.predictions()).isEmpty();
    assertThat(advisor.advise(bucket(present, 8, TEXT, NO_READS), Goal.SPACE).verdict())
        .isEqualTo(Advice.CHANGE);
  }

  @Test
  void textNeedsNoLeavesAndTheReasonSaysHowLittleThatSavesAndWhatItReveals() {
    Advice advice = advisor.advise(bucket(MERKLE_64, 8, TEXT, NO_READS), Goal.SPACE);

    assertThat(advice.choice()).isEqualTo(new Choice("compress", 64 * KIB));
    assertThat(advice.reason())
        .contains(
            "216 bytes", "16.3 KiB", "0.024% of all that is stored", "times the engine's time")
        .contains("reveals to the backend which blocks can be compressed");
    assertThat(advice.predictions())
        .hasSize(12)
        .isSortedAccordingTo(Comparator.comparingLong(Prediction::integrityBytes));
  }

  @Test
  void lowEntropyThatWillNotCompressGetsEntropy() {
    Advice advice = advisor.advise(bucket(MERKLE_64, 8, contents(0, 0), NO_READS), Goal.SPACE);
    assertThat(advice.scheme()).isEqualTo("entropy");
    assertThat(advice.reason()).contains("which blocks look random");
  }

  @Test
  void aTieGoesToTheSchemeThatRevealsNothing() {
    Advice advice = advisor.advise(bucket(MERKLE_4, 8, contents(0.995, 0), NO_READS), Goal.SPACE);
    assertThat(advice.choice()).isEqualTo(MERKLE_64);
    assertThat(advice.reason()).contains("reveals nothing");
  }

  @Test
  void staysWhenNothingIsBetter() {
    for (Goal goal : Goal.values()) {
      Advice advice = advisor.advise(bucket(MERKLE_64, 8, NOISE, NO_READS), goal);
      assertThat(advice.verdict()).isEqualTo(Advice.STAY);
      assertThat(advice.choice()).isEqualTo(MERKLE_64);
      assertThat(advice.reason()).startsWith("Stay with merkle at 64 KiB");
    }
  }

  @Test
  void staysWhenTheGainIsWithinTheError() {
    Map<String, Double> rates = new HashMap<>(USUAL_RATES);
    rates.put("merkle-xts", 0.208);
    Choice present = new Choice("merkle-xts", 64 * KIB);
    Advice advice =
        new Advisor(costs(rates)).advise(bucket(present, 8, NOISE, NO_READS), Goal.SPEED);

    assertThat(advice.predictions().getFirst().choice()).isEqualTo(MERKLE_64);
    assertThat(advice.choice()).isEqualTo(present);
    assertThat(advice.reason()).contains("merkle at 64 KiB would save only", "within the error");
  }

  @Test
  void leavingXtsComesWithAWarning() {
    Situation situation = bucket(new Choice("merkle-xts", 64 * KIB), 8, NOISE, NO_READS);
    assertThat(advisor.advise(situation, Goal.SPEED).reason())
        .startsWith("Change to merkle at 64 KiB")
        .contains("only merkle-xts resists forgery by someone who holds the key");
  }

  @Test
  void theAnswerFollowsTheHardware() {
    Map<String, Double> slowGcm = new HashMap<>(USUAL_RATES);
    slowGcm.putAll(Map.of("merkle", 9.0, "compress", 9.5));
    Advice advice =
        new Advisor(costs(slowGcm)).advise(bucket(MERKLE_64, 8, TEXT, NO_READS), Goal.SPEED);
    assertThat(advice.scheme()).isEqualTo("merkle-xts");
  }

  @Test
  void smallRangesWantSmallBlocks() {
    Situation situation = bucket(MERKLE_64, 8, NOISE, requests(100_000, 4 * KIB, false));
    assertThat(advisor.advise(situation, Goal.SPEED).choice()).isEqualTo(MERKLE_4);
  }

  @Test
  void aDiskWantsBlocksThatItsWritesFill() {
    assertThat(advisor.advise(disk(requests(16_384, 4 * KIB, false)), Goal.SPEED).choice())
        .isEqualTo(MERKLE_4);
    assertThat(advisor.advise(disk(requests(64, MIB, true)), Goal.SPEED).choice())
        .isEqualTo(MERKLE_64);
  }

  @ParameterizedTest
  @CsvSource({"0.4, 7, entropy", "0.4, 9, compress", "0.6, 7, merkle", "0.6, 9, merkle"})
  void showsTheRuleOfTable7(double randomShare, int reads, String scheme) {
    Situation situation =
        bucket(MERKLE_64, 8, contents(randomShare, 0), requests(reads, 8 * MIB, true));
    assertThat(advisor.advise(situation, Goal.SPEED).paperRule().scheme()).isEqualTo(scheme);
  }

  @Test
  void anEmptiedBucketStaysAsItIs() {
    Workload workload = bucket(MERKLE_4, 8, TEXT, NO_READS).workload();
    Advice advice =
        advisor.advise(new Situation(MERKLE_4, new HeldObjects(), workload), Goal.SPACE);
    assertThat(advice.verdict()).isEqualTo(Advice.STAY);
  }

  @Test
  void figuresThatDoNotFitTogetherStillGiveSaneAnswers() {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 500; i++) {
      int lengthBytes = 512 << random.nextInt(14);
      Requests writes = requests((64L << random.nextInt(20, 40)) / lengthBytes, lengthBytes, false);
      long sizeBytes = 1L << random.nextInt(20, 51);
      long mappedBytes = sizeBytes >> random.nextInt(40) & -4096;
      Situation situation =
          new Situation(
              Choice.ALL.get(random.nextInt(12)),
              new HeldDisk(
                  sizeBytes,
                  mappedBytes,
                  mappedBytes >> random.nextInt(5, 16),
                  mappedBytes >> random.nextInt(12, 30)),
              Workload.newBuilder()
                  .setWrites(
                      writes.toBuilder().setSequential(writes.getCount() * random.nextInt(3) / 2))
                  .setWritten(contents(random.nextDouble(), random.nextDouble()))
                  .build());
      for (Goal goal : Goal.values()) {
        assertThat(advisor.advise(situation, goal).predictions())
            .as("%s", situation)
            .hasSize(12)
            .allSatisfy(each -> {
              assertThat(each.engineSeconds()).isPositive().isFinite();
              assertThat(each.integrityBandwidthBytesPerBlock()).isPositive().isFinite();
              assertThat(each.integrityBytes()).isPositive().isLessThan(each.storedBytes());
            });
      }
    }
  }

  @Test
  void knowsIncompleteCosts() {
    assertThat(Advisor.canUse(costs(USUAL_RATES))).isTrue();
    assertThat(Advisor.canUse(costs(Map.of("merkle", 1.0)))).isFalse();
    assertThat(Advisor.canUse(Costs.getDefaultInstance())).isFalse();
  }

  private static Situation disk(Requests writes) {
    return new Situation(
        new Choice("merkle", 16 * KIB),
        new HeldDisk(64 * MIB, 64 * MIB, 80_000, 1),
        Workload.newBuilder().setWrites(writes).setWritten(NOISE).build());
  }
}
