package io.sealgate.lab.trace;

import io.sealgate.lab.trace.Header.Column;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/** Reads a trace from CSV in one pass, so a pipe will do. docs/traces.md has the format. */
public final class TraceReader {
  private final Header header;
  private final Labels files = new Labels(Column.FILE);
  private final Labels streams = new Labels(Column.STREAM);

  private TraceReader(Header header) {
    this.header = header;
  }

  /**
   * Reads to the end of the stream.
   *
   * @throws TraceException at the first bad row, with its line
   */
  public static Trace read(InputStream csv) throws IOException {
    byte[] start = csv.readNBytes(Dialect.START_BYTES);
    Dialect dialect = Dialect.of(start);
    Rows rows =
        new Rows(
            new SequenceInputStream(new ByteArrayInputStream(start), csv), dialect.separator());
    TraceReader reader = new TraceReader(dialect.header());
    Trace.Builder trace = new Trace.Builder();
    try {
      for (Optional<List<String>> row = rows.next(); row.isPresent(); row = rows.next()) {
        if (rows.line() == dialect.headerLine()) {
          dialect.header().checkNoColumnIsRepeated();
        } else if (rows.line() > dialect.headerLine()) {
          trace.add(reader.request(row.get()));
        }
      }
    } catch (TraceException e) {
      throw e.inLine(rows.line());
    } catch (UncheckedIOException e) {
      throw new IOException(e.getCause());
    }
    return trace.build();
  }

  private Request request(List<String> row) {
    header.checkFits(row);
    Operation operation = Values.operation(header.cell(row, Column.OPERATION));
    Values.checkTime(header.cell(row, Column.TIME));
    String stream = header.cell(row, Column.STREAM);
    return new Request(
        operation,
        operation == Operation.FLUSH ? 0 : files.numberOf(header.cell(row, Column.FILE)),
        bytes(row, Column.OFFSET, operation),
        bytes(row, Column.LENGTH, operation),
        stream.isEmpty() ? 0 : 1 + streams.numberOf(stream));
  }

  private long bytes(List<String> row, Column column, Operation operation) {
    return operation.hasRange() ? Values.bytes(column, header.cell(row, column)) : 0;
  }
}
