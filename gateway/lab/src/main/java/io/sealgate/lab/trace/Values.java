package io.sealgate.lab.trace;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.sealgate.lab.trace.Header.Column;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads cells as people and spreadsheets spell them, and refuses those that leave a doubt. */
final class Values {
  private static final int MAX_DIGITS = 18;
  private static final int QUOTED_CHARS = 40;
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
  private static final Pattern ROUNDED = Pattern.compile("\\d(?:[.,]\\d+)?[eE]\\+\\d+");
  private static final Pattern THOUSANDS_OR_DECIMALS = Pattern.compile("[1-9]\\d{0,2}[.,]000");
  private static final Pattern WHOLE =
      Pattern.compile(
          "\\+?(?<digits>\\d+|[1-9]\\d{0,2}(?<mark>[.,'\u2019\\h])\\d{3}(?:\\k<mark>\\d{3}){0,6})"
              + "(?:(?!\\k<mark>)[.,]0+)?");
  private static final Pattern TIME =
      Pattern.compile("[-+]?[.,]?\\d[-+\\d.,:/'\u2019\\hTZE]*(?:[AP]M)?", Pattern.CASE_INSENSITIVE);

  private Values() {}

  static Operation operation(String cell) {
    return switch (cell.toLowerCase(Locale.ROOT)) {
      case "read", "r", "get" -> Operation.READ;
      case "write", "w", "put" -> Operation.WRITE;
      case "trim", "discard", "unmap" -> Operation.TRIM;
      case "delete" -> Operation.DELETE;
      case "flush", "sync" -> Operation.FLUSH;
      default -> throw refusal(Column.OPERATION, cell, "is not read, write, trim, delete or flush");
    };
  }

  static long bytes(Column column, String cell) {
    String digits = !cell.isEmpty() && DIGIT.matchesAllOf(cell) ? cell : digitsOf(column, cell);
    if (CharMatcher.is('0').trimLeadingFrom(digits).length() > MAX_DIGITS) {
      throw refusal(column, cell, "is past 1 PiB, the most that a volume holds");
    }
    return Long.parseLong(digits);
  }

  static void checkTime(String cell) {
    if (!cell.isEmpty() && !TIME.matcher(cell).matches()) {
      throw refusal(Column.TIME, cell, "is neither a number nor a date");
    }
  }

  /** Rounding makes neighbouring offsets, or different files, the same. */
  static void checkNotRounded(Column column, String cell) {
    if (ROUNDED.matcher(cell).matches()) {
      throw refusal(
          column,
          cell,
          "has been rounded, as by a spreadsheet; format the original's column as whole numbers");
    }
  }

  private static String digitsOf(Column column, String cell) {
    checkNotRounded(column, cell);
    if (THOUSANDS_OR_DECIMALS.matcher(cell).matches()) {
      throw refusal(column, cell, "may have thousands or decimals; write it with digits alone");
    }
    Matcher whole = WHOLE.matcher(cell);
    if (!whole.matches()) {
      throw refusal(
          column, cell, cell.matches("-\\d.*") ? "is negative" : "is not a whole number of bytes");
    }
    return DIGIT.retainFrom(whole.group("digits"));
  }

  private static TraceException refusal(Column column, String cell, String fault) {
    return new TraceException(
        cell.isEmpty()
            ? "the %s is missing".formatted(column.label())
            : "the %s '%s' %s"
                .formatted(column.label(), Ascii.truncate(cell, QUOTED_CHARS, "..."), fault));
  }
}
