package io.sealgate.cli.admin;

import io.sealgate.settings.TimeSpan;
import java.time.Duration;
import picocli.CommandLine.ITypeConverter;

/** Reads a duration, or never, as seconds. */
final class Interval implements ITypeConverter<Long> {
  @Override
  public Long convert(String text) {
    return text.strip().equalsIgnoreCase("never") ? 0 : new TimeSpan().convert(text).toSeconds();
  }

  static String describe(long seconds) {
    Duration every = Duration.ofSeconds(seconds);
    if (every.isZero()) {
      return "never";
    }
    if (every.equals(Duration.ofDays(every.toDays()))) {
      return every.toDays() + "d";
    }
    return every.equals(Duration.ofHours(every.toHours())) ? every.toHours() + "h" : seconds + "s";
  }
}
