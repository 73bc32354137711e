package io.sealgate.advisor;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** Figures for sentences, with no more digits than a prediction deserves. */
final class Words {
  private static final List<String> UNITS = List.of("bytes", "KiB", "MiB", "GiB", "TiB", "PiB");

  private Words() {}

  static String bytes(long bytes) {
    int unit = 0;
    double amount = (double) bytes;
    for (; amount >= 1024 && unit < UNITS.size() - 1; unit++) {
      amount /= 1024;
    }
    return (amount >= 100 ? String.valueOf((long) amount) : digits(amount, 3))
        + " "
        + UNITS.get(unit);
  }

  static String percent(double share) {
    return digits(100 * share, share > 0.99 ? 4 : 2) + "%";
  }

  static String times(double ratio) {
    return digits(ratio, 2) + " times";
  }

  static String speed(Prediction prediction) {
    return bytes(prediction.throughputBytesPerSecond()) + "/s";
  }

  private static String digits(double value, int count) {
    return new BigDecimal(value, new MathContext(count)).stripTrailingZeros().toPlainString();
  }
}
