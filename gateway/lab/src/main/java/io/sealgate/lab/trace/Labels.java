package io.sealgate.lab.trace;

import com.google.common.hash.Hashing;
import io.sealgate.lab.trace.Header.Column;
import java.util.HashMap;
import java.util.Map;

/** Numbers the files or streams of a trace from 0, in the order of their first appearance. */
final class Labels {
  static final int MAX_COUNT = 1_000_000;

  private final Column column;

  /** By hash, so that long labels take no more memory than short ones. */
  private final Map<Long, Integer> numbers = new HashMap<>();

  Labels(Column column) {
    this.column = column;
  }

  int numberOf(String label) {
    return numbers.computeIfAbsent(
        Hashing.murmur3_128().hashUnencodedChars(label).asLong(),
        hash -> {
          Values.checkNotRounded(column, label);
          if (numbers.size() == MAX_COUNT) {
            throw TraceException.pastLimit("the trace has", MAX_COUNT, column.label() + "s");
          }
          return numbers.size();
        });
  }
}
