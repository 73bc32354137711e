package io.sealgate.lab.trace;

import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** The rows of a CSV file that hold something, without padding or empty cells at their ends. */
final class Rows {
  static final int MAX_ROW_CHARS = 65_536;

  private final Cells cells = new Cells();
  private final Iterator<List<String>> rows;

  /** Reads UTF-8, or what a byte order mark names. The stream stays the caller's to close. */
  Rows(InputStream csv, char separator) {
    rows =
        CsvReader.builder()
            .fieldSeparator(separator)
            .detectBomHeader(true)
            .trimWhitespacesAroundQuotes(true)
            .allowUnclosedQuote(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .maxBufferSize(MAX_ROW_CHARS)
            .build(cells, csv)
            .iterator();
  }

  Optional<List<String>> next() {
    try {
      while (rows.hasNext()) {
        List<String> row = rows.next();
        if (!row.isEmpty()) {
          return Optional.of(row);
        }
      }
      return Optional.empty();
    } catch (CsvParseException e) {
      if (e.getCause() instanceof TraceException refusal) {
        throw refusal;
      }
      throw String.valueOf(e.getMessage()).contains("maximum buffer size")
          ? tooLong()
          : new TraceException("a quote is out of place, or never closed");
    }
  }

  /** Where the latest row began, counting blank lines and those within quotes. */
  long line() {
    return cells.line;
  }

  private static TraceException tooLong() {
    return TraceException.pastLimit("the row has an open quote, or", MAX_ROW_CHARS, "characters");
  }

  private static final class Cells extends AbstractBaseCsvCallbackHandler<List<String>> {
    private List<String> row = new ArrayList<>();
    private long line;
    private int chars;

    @Override
    protected void handleBegin(long startingLineNumber) {
      row = new ArrayList<>();
      line = startingLineNumber;
      chars = 0;
    }

    @Override
    protected void handleField(int index, char[] buffer, int at, int length, boolean quoted) {
      chars += length + Math.min(index, 1);
      if (chars > MAX_ROW_CHARS) {
        throw tooLong();
      }
      row.add(CharMatcher.whitespace().trimFrom(new String(buffer, at, length)));
    }

    @Override
    protected List<String> buildRecord() {
      while (!row.isEmpty() && row.getLast().isEmpty()) {
        row.removeLast();
      }
      return row;
    }
  }
}
