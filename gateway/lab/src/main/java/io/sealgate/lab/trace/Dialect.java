package io.sealgate.lab.trace;

import static java.util.stream.Collectors.joining;

import io.sealgate.lab.trace.Header.Column;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file's separator, which is the one under which it has a header, and that header. */
record Dialect(char separator, Header header, long headerLine) {
  /** How much of a file {@link #of} needs: the longest row, in any encoding. */
  static final int START_BYTES = 8 * Rows.MAX_ROW_CHARS;

  /** Titles and notes may stand above the header. */
  private static final int MAX_ROWS_ABOVE = 20;

  private static final String USUAL_SEPARATORS = ",;\t|";
  private static final Pattern NAMED_SEPARATOR = Pattern.compile("(?i)sep=([^\"\\r\\n])");

  static Dialect of(byte[] start) {
    List<Dialect> readings = new ArrayList<>();
    List<TraceException> faults = new ArrayList<>();
    String separators = USUAL_SEPARATORS;
    for (int i = 0; i < separators.length(); i++) {
      Rows rows = new Rows(new ByteArrayInputStream(start), separators.charAt(i));
      try {
        for (int above = 0; above <= MAX_ROWS_ABOVE; above++) {
          Optional<List<String>> row = rows.next();
          if (row.isEmpty()) {
            break;
          }
          Dialect reading = new Dialect(separators.charAt(i), new Header(row.get()), rows.line());
          if (reading.header.missing().isEmpty()) {
            return reading;
          }
          readings.add(reading);
          Matcher named = NAMED_SEPARATOR.matcher(row.get().getFirst());
          if (i == 0 && named.matches()) {
            separators += named.group(1);
          }
        }
      } catch (TraceException e) {
        // Under the wrong separator, a sound file's quotes are out of place.
        faults.add(e.inLine(rows.line()));
      }
    }
    throw readings.stream()
        .min(Comparator.comparingInt(reading -> reading.header.missing().size()))
        .map(Dialect::whatIsMissing)
        .or(() -> faults.stream().findFirst())
        .orElseGet(() -> new TraceException("it is empty"));
  }

  private TraceException whatIsMissing() {
    List<Column> missing = header.missing();
    String cause =
        missing.equals(Header.REQUIRED)
            ? "a trace is CSV text, and starts with a header such as operation,offset,length"
            : missing.stream()
                .map(Column::label)
                .collect(joining(" or ", "the header has no column named ", ""));
    return new TraceException(cause).inLine(headerLine);
  }
}
