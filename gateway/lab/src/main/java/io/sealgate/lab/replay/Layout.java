package io.sealgate.lab.replay;

import io.sealgate.engine.seal.BlockSize;
import io.sealgate.lab.trace.Operation;
import io.sealgate.lab.trace.Request;
import io.sealgate.lab.trace.Trace;
import io.sealgate.lab.trace.TraceException;
import java.util.AbstractList;
import java.util.List;

/** Lays a trace's files end to end on one volume. */
final class Layout {
  /** Where each file begins, and then where the last one ends. */
  private final long[] fileStarts;

  private final Trace trace;

  Layout(Trace trace) {
    this.trace = trace;
    long[] lengths = new long[trace.fileCount()];
    for (Request request : trace) {
      if (request.operation().movesData() && request.lengthBytes() > 0) {
        lengths[request.file()] = Math.max(lengths[request.file()], request.endBytes());
      }
    }
    fileStarts = new long[lengths.length + 1];
    for (int file = 0; file < lengths.length; file++) {
      long roundedBytes = Math.ceilDiv(lengths[file], BlockSize.MAX_BYTES) * BlockSize.MAX_BYTES;
      fileStarts[file + 1] = fileStarts[file] + roundedBytes;
      if (fileStarts[file + 1] > Trace.MAX_END_BYTES) {
        throw new TraceException("its files, laid end to end, are longer than 1 PiB");
      }
    }
    if (sizeBytes() == 0) {
      throw new TraceException("it reads and writes nothing");
    }
  }

  long sizeBytes() {
    return fileStarts[fileStarts.length - 1];
  }

  /** The trace as the volume gets it: in one file, and with each delete as a trim. */
  List<Request> requests() {
    return new AbstractList<>() {
      @Override
      public Request get(int row) {
        return place(trace.get(row));
      }

      @Override
      public int size() {
        return trace.size();
      }
    };
  }

  private Request place(Request request) {
    long start = fileStarts[request.file()];
    long length = fileStarts[request.file() + 1] - start;
    if (request.operation() == Operation.DELETE) {
      return new Request(Operation.TRIM, 0, start, length, request.stream());
    }
    long from = Math.min(request.offsetBytes(), length);
    long to = Math.min(request.endBytes(), length);
    return new Request(request.operation(), 0, start + from, to - from, request.stream());
  }
}
