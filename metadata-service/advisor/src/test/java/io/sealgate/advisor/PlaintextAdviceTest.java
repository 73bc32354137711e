package io.sealgate.advisor;

import static io.sealgate.advisor.Examples.KIB;
import static io.sealgate.advisor.Examples.MIB;
import static io.sealgate.advisor.Examples.USUAL_RATES;
import static io.sealgate.advisor.Examples.bucket;
import static io.sealgate.advisor.Examples.contents;
import static io.sealgate.advisor.Examples.costs;
import static io.sealgate.advisor.Examples.requests;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.sealgate.contract.Reuse;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlaintextAdviceTest {
  private static final int BLOCK_BYTES = 64 * KIB;
  private static final int READS = 10_000;

  @Test
  void securityStopsWhereKeepingFirstPaysAndPerformanceWhereItStopsPaying() {
    PlaintextAdvice advice = advise(8, Map.of(3, 4000, 6, 5000, 9, 100));

    assertThat(advice.securityThresholdRequests()).isEqualTo(8);
    assertThat(advice.performanceThresholdRequests()).isEqualTo(64);
    assertThat(advice.reason()).contains("threshold of 8 ", "threshold of 64 ");
  }

  @Test
  void theCurveHasThePapersMeasures() {
    List<ReusePoint> curve = advise(8, Map.of(3, 4000, 6, 5000)).curve();
    ReusePoint none = curve.getFirst();
    ReusePoint highest = curve.getLast();

    assertThat(curve)
        .extracting(ReusePoint::thresholdRequests)
        .containsExactly(0L, 1L, 2L, 4L, 8L, 16L, 32L, 64L);
    assertThat(curve)
        .isSortedAccordingTo(Comparator.comparingDouble(ReusePoint::ioSeconds).reversed());
    assertThat(none.vulnerabilityFactor()).isZero();
    assertThat(none.performanceRatio()).isEqualTo(1);
    // On average so many of the volume's 1,024 blocks are waiting for their reuse.
    double waiting = (4000.0 * 8 + 5000 * 64) / (READS + 8);
    assertThat(highest.vulnerabilityFactor()).isCloseTo(waiting / 1024, within(1e-9));
    assertThat(highest.worstVulnerabilityFactor()).isGreaterThan(highest.vulnerabilityFactor());
    assertThat(highest.securityRatio()).isEqualTo(1);
    assertThat(highest.performanceRatio())
        .isCloseTo(none.ioSeconds() / highest.ioSeconds(), within(1e-9));
    assertThat(none.securityRatio()).isCloseTo(1 / (1 - waiting / 1024), within(1e-9));
    assertThat(none.combinedMetric()).isCloseTo(1 - waiting / 1024, within(1e-9));
  }

  @Test
  void aGainMustOutweighTheSecurityRatio() {
    // The distant reuses would hold most of the volume, so the near ones alone score under 1.
    PlaintextAdvice advice = advise(8, Map.of(1, 2000, 10, 7000));
    assertThat(advice.curve().get(2).performanceRatio()).isGreaterThan(1.06);
    assertThat(advice.securityThresholdRequests()).isEqualTo(1024);
  }

  @Test
  void withLittleReuseNothingShouldBeKept() {
    PlaintextAdvice advice = advise(8, Map.of(4, 100));
    assertThat(advice.securityThresholdRequests()).isNull();
    assertThat(advice.performanceThresholdRequests()).isNull();
    assertThat(advice.reason()).contains("always-seal");
  }

  @Test
  void readsAloneAreEnoughTraffic() {
    assertThat(advise(1, Map.of(3, 9000)).securityThresholdRequests()).isEqualTo(8);
  }

  /** So many of the reads come at each distance, which is given as a power of two. */
  private static PlaintextAdvice advise(int objects, Map<Integer, Integer> rereads) {
    Reuse.Builder reuse =
        Reuse.newBuilder().setUsedBytes(objects * 8L * MIB + (long) READS * BLOCK_BYTES);
    int highest = rereads.keySet().stream().max(Integer::compare).orElseThrow();
    for (int power = 0; power <= highest; power++) {
      long bytes = (long) rereads.getOrDefault(power, 0) * BLOCK_BYTES;
      reuse.addRereadBytes(bytes).addWaitingByteRequests((double) (bytes << power));
    }
    Situation used =
        bucket(
            new Choice("merkle", BLOCK_BYTES),
            objects,
            contents(1, 0),
            requests(READS, BLOCK_BYTES, false));
    Situation situation =
        new Situation(
            used.present(), used.holdings(), used.workload().toBuilder().setReuse(reuse).build());
    return new Advisor(costs(USUAL_RATES)).advise(situation, Goal.SPEED).plaintext();
  }
}
