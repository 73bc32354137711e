package io.sealgate.metadata.traces;

import io.netty.util.collection.LongObjectHashMap;
import io.sealgate.contract.TraceRow;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.Locale;

/** Writes a trace. Files are numbered as they first appear, so no hash of a key leaves. */
final class TraceCsv {
  private static final int MICRO_DIGITS = 6;

  private TraceCsv() {}

  static void write(Iterator<TraceRow> rows, Writer csv) throws IOException {
    // A HashMap of a million files would take twice the memory.
    LongObjectHashMap<Integer> files = new LongObjectHashMap<>();
    long firstMicros = Long.MAX_VALUE;
    csv.write("time,operation,file,offset,length\n");
    while (rows.hasNext()) {
      TraceRow row = rows.next();
      firstMicros = Math.min(firstMicros, row.getEpochMicros());
      if (!files.containsKey(row.getFile())) {
        files.put(row.getFile(), Integer.valueOf(files.size() + 1));
      }
      csv.write(
          String.join(
              ",",
              BigDecimal.valueOf(row.getEpochMicros() - firstMicros, MICRO_DIGITS).toPlainString(),
              row.getOperation().name().toLowerCase(Locale.ROOT),
              String.valueOf(files.get(row.getFile())),
              String.valueOf(row.getOffsetBytes()),
              String.valueOf(row.getLengthBytes())));
      csv.write('\n');
    }
  }
}
