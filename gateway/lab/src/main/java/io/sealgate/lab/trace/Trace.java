package io.sealgate.lab.trace;

import com.google.common.primitives.ImmutableIntArray;
import com.google.common.primitives.ImmutableLongArray;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;

/** Requests in order, at under 30 bytes each. Immutable. */
public final class Trace extends AbstractList<Request> implements RandomAccess {
  public static final int MAX_REQUESTS = 5_000_000;

  /** No request ends past this, which is the size of the largest block volume. */
  public static final long MAX_END_BYTES = 1L << 50;

  private static final long MAX_MOVED_BYTES = 1L << 40;

  /** Gathers requests, and refuses the first that is past a limit with a {@link TraceException}. */
  public static final class Builder {
    private final List<Operation> operations = new ArrayList<>();
    private final ImmutableIntArray.Builder files = ImmutableIntArray.builder();
    private final ImmutableLongArray.Builder offsets = ImmutableLongArray.builder();
    private final ImmutableLongArray.Builder lengths = ImmutableLongArray.builder();
    private final ImmutableIntArray.Builder streams = ImmutableIntArray.builder();
    private int fileCount;
    private long movedBytes;

    public void add(Request request) {
      if (operations.size() == MAX_REQUESTS) {
        throw TraceException.pastLimit("the trace has", MAX_REQUESTS, "requests");
      }
      if (request.offsetBytes() > MAX_END_BYTES - request.lengthBytes()) {
        throw new TraceException("the request ends past 1 PiB, the most that a volume holds");
      }
      movedBytes += request.operation().movesData() ? request.lengthBytes() : 0;
      if (movedBytes > MAX_MOVED_BYTES) {
        throw new TraceException("the trace reads and writes more than 1 TiB");
      }
      operations.add(request.operation());
      files.add(request.file());
      offsets.add(request.offsetBytes());
      lengths.add(request.lengthBytes());
      streams.add(request.stream());
      fileCount = Math.max(fileCount, request.file() + 1);
    }

    public Trace build() {
      return new Trace(this);
    }
  }

  private final List<Operation> operations;
  private final ImmutableIntArray files;
  private final ImmutableLongArray offsets;
  private final ImmutableLongArray lengths;
  private final ImmutableIntArray streams;
  private final int fileCount;

  private Trace(Builder builder) {
    operations = List.copyOf(builder.operations);
    files = builder.files.build();
    offsets = builder.offsets.build();
    lengths = builder.lengths.build();
    streams = builder.streams.build();
    fileCount = builder.fileCount;
  }

  @Override
  public Request get(int row) {
    return new Request(
        operations.get(row), files.get(row), offsets.get(row), lengths.get(row), streams.get(row));
  }

  @Override
  public int size() {
    return operations.size();
  }

  public int fileCount() {
    return fileCount;
  }

  public long count(Operation operation) {
    return operations.stream().filter(operation::equals).count();
  }

  public long bytes(Operation operation) {
    return stream()
        .filter(row -> row.operation() == operation)
        .mapToLong(Request::lengthBytes)
        .sum();
  }
}
