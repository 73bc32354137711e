package io.sealgate.metadata.traces;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import io.sealgate.contract.TraceChunk;
import io.sealgate.contract.TraceRow;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Transactions;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The rows of traces, kept in the chunks in which they came. */
@Component
public final class TraceChunks {
  private static final String NOTE_IF_NEW =
      """
      INSERT INTO trace_recorders AS r VALUES (?, ?, ?, ?)
      ON CONFLICT (trace_id, recorder) DO UPDATE
      SET last_number = excluded.last_number, ended = excluded.ended
      WHERE r.last_number < excluded.last_number
      """;

  private static final String NEXT_CHUNK =
      """
      SELECT chunk FROM trace_chunks WHERE trace_id = ? AND recorder = ? AND number > ?
      ORDER BY number LIMIT 1
      """;

  private final JdbcClient jdbc;
  private final Transactions transactions;

  TraceChunks(JdbcClient jdbc, Transactions transactions) {
    this.jdbc = jdbc;
    this.transactions = transactions;
  }

  /** Rows past the trace's limit are counted as dropped. */
  public void append(TraceChunk chunk) {
    transactions.perform(() ->
        jdbc.sql("SELECT row_limit - row_count FROM traces WHERE id = ? FOR NO KEY UPDATE")
            .param(chunk.getTraceId())
            .query(Integer.class)
            .optional()
            .filter(room -> isNew(chunk))
            .ifPresent(room -> store(chunk, Math.min(room, chunk.getRowsCount()))));
  }

  /** All recorders' rows in order of time, with one chunk of each in memory. */
  Iterator<TraceRow> rows(long traceId) {
    List<Iterator<TraceRow>> byRecorder =
        jdbc.sql("SELECT recorder FROM trace_recorders WHERE trace_id = ?")
            .param(traceId)
            .query((row, index) -> rowsOf(traceId, row.getLong(1)))
            .list();
    return Iterators.mergeSorted(byRecorder, Comparator.comparingLong(TraceRow::getEpochMicros));
  }

  private boolean isNew(TraceChunk chunk) {
    return jdbc.sql(NOTE_IF_NEW)
            .params(chunk.getTraceId(), chunk.getRecorder(), chunk.getNumber(), chunk.getLast())
            .update()
        > 0;
  }

  private void store(TraceChunk chunk, int keptRows) {
    if (keptRows > 0) {
      TraceChunk kept =
          chunk.toBuilder()
              .clearRows()
              .addAllRows(chunk.getRowsList().subList(0, keptRows))
              .build();
      jdbc.sql("INSERT INTO trace_chunks VALUES (?, ?, ?, ?)")
          .params(chunk.getTraceId(), chunk.getRecorder(), chunk.getNumber(), kept.toByteArray())
          .update();
    }
    jdbc.sql(
            "UPDATE traces SET row_count = row_count + ?, dropped_rows = dropped_rows + ? WHERE id = ?")
        .params(
            keptRows, chunk.getDroppedRows() + chunk.getRowsCount() - keptRows, chunk.getTraceId())
        .update();
  }

  private Iterator<TraceRow> rowsOf(long traceId, long recorder) {
    return Iterators.concat(
        new AbstractIterator<Iterator<TraceRow>>() {
          private long number;

          @Override
          protected @Nullable Iterator<TraceRow> computeNext() {
            Optional<TraceChunk> chunk =
                jdbc.sql(NEXT_CHUNK)
                    .params(traceId, recorder, number)
                    .query((row, index) -> Columns.message(row, "chunk", TraceChunk.parser()))
                    .optional();
            if (chunk.isEmpty()) {
              return endOfData();
            }
            number = chunk.get().getNumber();
            return chunk.get().getRowsList().iterator();
          }
        });
  }
}
