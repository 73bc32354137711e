package io.sealgate.benchmarks.advice;

import io.sealgate.advisor.Advice;
import io.sealgate.advisor.Choice;
import io.sealgate.advisor.Prediction;
import io.sealgate.benchmarks.report.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** How the advice for one load stands up to its real figures. */
record Score(Load load, Advice speed, Advice space, Measured real) {
  static final List<String> HEADINGS =
      List.of(
          "Workload",
          "Advice for speed",
          "Time over the best",
          "Advice for space",
          "Bytes over the best",
          "Its integrity bytes",
          "Error in bytes: advice for speed, for space",
          "Passes",
          "Worst of all 12: bytes, time");

  private static final double TOLERANCE = 0.10;

  boolean passes() {
    return DoubleStream.of(
            timeOverBest(), bytesOverBest(), bytesError(speed.choice()), bytesError(space.choice()))
        .allMatch(miss -> Math.abs(miss) <= TOLERANCE);
  }

  List<String> cells() {
    return List.of(
        load.name(),
        speed.choice().toString(),
        signed(timeOverBest()),
        space.choice().toString(),
        signed(bytesOverBest()),
        Figures.count(real.integrityBytes(space.choice())),
        signed(bytesError(speed.choice())) + ", " + signed(bytesError(space.choice())),
        passes() ? "yes" : "**no**",
        signed(worst(this::bytesError)) + ", " + signed(worst(this::timeError)));
  }

  private double timeOverBest() {
    return (double) real.nanos(speed.choice()) / real.leastNanos() - 1;
  }

  private double bytesOverBest() {
    return (double) real.integrityBytes(space.choice()) / real.leastIntegrityBytes() - 1;
  }

  private double bytesError(Choice choice) {
    return (double) predicted(choice).integrityBytes() / real.integrityBytes(choice) - 1;
  }

  private double timeError(Choice choice) {
    return predicted(choice).engineSeconds() * 1e9 / real.nanos(choice) - 1;
  }

  private Prediction predicted(Choice choice) {
    return speed.predictions().stream()
        .filter(each -> each.choice().equals(choice))
        .findAny()
        .orElseThrow();
  }

  private static double worst(ToDoubleFunction<Choice> error) {
    return Choice.ALL.stream()
        .map(error::applyAsDouble)
        .max(Comparator.comparingDouble(Math::abs))
        .orElseThrow();
  }

  private static String signed(double share) {
    return Math.abs(share) < 0.0005 ? "0%" : String.format(Locale.ROOT, "%+.1f%%", 100 * share);
  }
}
