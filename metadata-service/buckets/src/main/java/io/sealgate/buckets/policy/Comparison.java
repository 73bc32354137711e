package io.sealgate.buckets.policy;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** One operator and one of a condition's values, ready to be held against a request's. */
interface Comparison {
  boolean holds(String actual, Trial trial);

  /** Whether few of the values that are possible meet it. */
  default boolean isNarrow() {
    return false;
  }

  /** Text, with or without wildcards. */
  record Text(Template template, boolean ignoreCase) implements Comparison {
    @Override
    public boolean holds(String actual, Trial trial) {
      return template.matches(actual, trial, ignoreCase);
    }

    @Override
    public boolean isNarrow() {
      return template.isFixed();
    }
  }

  /** Addresses. */
  record Within(AddressRange range) implements Comparison {
    @Override
    public boolean holds(String actual, Trial trial) {
      return range.contains(actual);
    }

    @Override
    public boolean isNarrow() {
      return range.isNarrow();
    }
  }

  /** The operator comes without {@code Not}, {@code IfExists} or a qualifier. */
  static Comparison of(String operator, String value, boolean variables) {
    return switch (operator) {
      case "StringEquals" ->
          new Text(new Template(value, /* wildcards= */ false, variables), /* ignoreCase= */ false);
      case "StringEqualsIgnoreCase" ->
          new Text(new Template(value, /* wildcards= */ false, variables), /* ignoreCase= */ true);
      case "StringLike", "ArnLike", "ArnEquals" ->
          new Text(new Template(value, /* wildcards= */ true, variables), /* ignoreCase= */ false);
      case "IpAddress" -> new Within(AddressRange.parse(value));
      case "Bool", "Null" -> {
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
          throw new PolicyException(operator + " takes true or false.");
        }
        yield (actual, trial) -> actual.equalsIgnoreCase(value);
      }
      default ->
          operator.startsWith("Date")
              ? ordered(operator, "Date", value, Comparison::time)
              : ordered(operator, "Numeric", value, Comparison::number);
    };
  }

  private static <T extends Comparable<T>> Comparison ordered(
      String operator, String family, String value, Function<String, Optional<T>> reader) {
    IntPredicate order =
        switch (operator.startsWith(family) ? operator.substring(family.length()) : "") {
          case "Equals" -> sign -> sign == 0;
          case "LessThan" -> sign -> sign < 0;
          case "LessThanEquals" -> sign -> sign <= 0;
          case "GreaterThan" -> sign -> sign > 0;
          case "GreaterThanEquals" -> sign -> sign >= 0;
          default ->
              throw new PolicyException(
                  "The condition operator " + operator + " is not supported.");
        };
    T wanted =
        reader
            .apply(value)
            .orElseThrow(
                () -> new PolicyException(operator + " cannot compare with " + value + "."));
    return (actual, trial) ->
        reader.apply(actual).filter(found -> order.test(found.compareTo(wanted))).isPresent();
  }

  private static Optional<BigDecimal> number(String text) {
    try {
      return Optional.of(new BigDecimal(text));
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }

  private static Optional<Instant> time(String text) {
    try {
      if (text.matches("\\d{1,12}")) {
        return Optional.of(Instant.ofEpochSecond(Long.parseLong(text)));
      }
      return Optional.of(
          text.contains("T")
              ? OffsetDateTime.parse(text).toInstant()
              : LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
