package io.sealgate.benchmarks.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers as the documentation writes them. */
public final class Figures {
  private static final MathContext THREE_DIGITS = new MathContext(3);

  private Figures() {}

  public static String count(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  /** Three digits at most, as in 0.0512, 7.6 or 1,230; "none" for a quotient that has no value. */
  public static String rounded(double value) {
    if (!Double.isFinite(value)) {
      return "none";
    }
    BigDecimal rounded = new BigDecimal(value).round(THREE_DIGITS).stripTrailingZeros();
    return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
  }

  /** A share from 0 to 1, as in 12.5%. */
  public static String percent(double share) {
    return Double.isFinite(share) ? rounded(100 * share) + "%" : "none";
  }

  /** In powers of 1,024, as in 64 KiB. */
  public static String bytes(double bytes) {
    String[] units = {"B", "KiB", "MiB", "GiB"};
    int unit = 0;
    double scaled = bytes;
    for (; scaled >= 1024 && unit < units.length - 1; unit++) {
      scaled /= 1024;
    }
    return rounded(scaled) + " " + units[unit];
  }
}
