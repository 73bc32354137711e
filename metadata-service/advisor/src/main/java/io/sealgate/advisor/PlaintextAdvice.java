package io.sealgate.advisor;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A threshold for each preset of the plaintext policy {@code reuse}, and the curve they come from.
 *
 * <p>The combined metric only rises with the threshold, so it says where keeping starts to pay, not
 * where to stop. {@code security} gets that first threshold. {@code performance} gets the lowest
 * one that pays and has nearly all of the gain. Both are null if no gain is beyond the error.
 */
public record PlaintextAdvice(
    @Nullable Long securityThresholdRequests,
    @Nullable Long performanceThresholdRequests,
    String reason,
    List<ReusePoint> curve) {
  private static final double NEARLY_ALL = 0.95;

  static PlaintextAdvice from(List<ReusePoint> curve) {
    double mostSaved = savedShare(curve.getLast());
    Optional<ReusePoint> firstPaying = firstThatPays(curve, 0);
    if (firstPaying.isEmpty()) {
      return new PlaintextAdvice(
          null,
          null,
          "Keeping plaintext would save at most %s of the engine's time, so always-seal suits this volume."
              .formatted(Words.percent(mostSaved)),
          curve);
    }
    ReusePoint security = firstPaying.get();
    ReusePoint performance = firstThatPays(curve, NEARLY_ALL * mostSaved).orElseThrow();
    return new PlaintextAdvice(
        security.thresholdRequests(),
        performance.thresholdRequests(),
        security.equals(performance)
            ? "For either preset, " + describe(security) + "."
            : "For security, %s; for performance, %s."
                .formatted(describe(security), describe(performance)),
        curve);
  }

  private static Optional<ReusePoint> firstThatPays(List<ReusePoint> curve, double leastSaved) {
    return curve.stream()
        .filter(point -> point.combinedMetric() > 1)
        .filter(point -> savedShare(point) > Advisor.ERROR && savedShare(point) >= leastSaved)
        .findFirst();
  }

  private static double savedShare(ReusePoint point) {
    return 1 - 1 / point.performanceRatio();
  }

  private static String describe(ReusePoint point) {
    return "a threshold of %d saves %s of the engine's time and holds at least %s of the volume in plaintext"
        .formatted(
            point.thresholdRequests(),
            Words.percent(savedShare(point)),
            Words.percent(point.vulnerabilityFactor()));
  }
}
