package io.sealgate.lab.replay;

import io.sealgate.lab.trace.Operation;
import io.sealgate.lab.trace.Request;
import io.sealgate.lab.trace.TraceException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The blocks that requests read or write. It numbers them in order and without gaps, so that an
 * array can hold something for each, however scattered they are.
 */
final class Footprint {
  private static final long MAX_BYTES = 64L << 30;

  /** The numbers from {@code from} up to, but not including, {@code to}. */
  record Span(int from, int to) {
    int length() {
      return to - from;
    }
  }

  private final int blockBytes;

  /** The first block of each run of touched blocks. */
  private final long[] runStarts;

  /** The number of each run's first block, and then the count of all. */
  private final long[] runNumbers;

  Footprint(List<Request> requests, int blockBytes) {
    this.blockBytes = blockBytes;
    long[] starts =
        requests.stream().filter(Footprint::usesBlocks).mapToLong(this::firstBlock).toArray();
    long[] ends =
        requests.stream().filter(Footprint::usesBlocks).mapToLong(this::endBlock).toArray();
    Arrays.sort(starts);
    Arrays.sort(ends);
    LongStream.Builder runs = LongStream.builder();
    LongStream.Builder numbers = LongStream.builder().add(0);
    long count = 0;
    // Sorted apart, the starts and ends still cover the same blocks.
    for (int first = 0, last = 0; last < starts.length; last++) {
      if (last + 1 == starts.length || starts[last + 1] > ends[last]) {
        count += ends[last] - starts[first];
        runs.add(starts[first]);
        numbers.add(count);
        first = last + 1;
      }
    }
    if (count * blockBytes > MAX_BYTES) {
      throw new TraceException("it touches more than 64 GiB of blocks");
    }
    runStarts = runs.build().toArray();
    runNumbers = numbers.build().toArray();
  }

  static boolean usesBlocks(Request request) {
    return request.operation().movesData() && request.lengthBytes() > 0;
  }

  int blockBytes() {
    return blockBytes;
  }

  int blocks() {
    return (int) runNumbers[runStarts.length];
  }

  long bytes() {
    return (long) blocks() * blockBytes;
  }

  /** The touched blocks that a request overlaps. */
  Span around(Request request) {
    return new Span(countBefore(firstBlock(request)), countBefore(endBlock(request)));
  }

  /** The touched blocks that a request covers whole. */
  Span within(Request request) {
    int from = countBefore(Math.ceilDiv(request.offsetBytes(), blockBytes));
    return new Span(from, Math.max(from, countBefore(request.endBytes() / blockBytes)));
  }

  /** How many bytes of touched blocks lie before an offset. */
  long packedOffset(long offsetBytes) {
    long block = offsetBytes / blockBytes;
    int before = countBefore(block);
    boolean touched = countBefore(block + 1) > before;
    return (long) before * blockBytes + (touched ? offsetBytes % blockBytes : 0);
  }

  /** The writes that store every block which is read before it is written or trimmed. */
  Iterable<Request> writesBeforehand(List<Request> requests) {
    BitSet seen = new BitSet();
    BitSet needed = new BitSet();
    for (Request request : requests) {
      if (request.lengthBytes() > 0) {
        Span span = request.operation() == Operation.TRIM ? within(request) : around(request);
        for (int i = span.from(); i < span.to() && request.operation() == Operation.READ; i++) {
          needed.set(i, needed.get(i) || !seen.get(i));
        }
        seen.set(span.from(), span.to());
      }
    }
    return () ->
        needed.stream()
            .filter(i -> i == 0 || !needed.get(i - 1) || Arrays.binarySearch(runNumbers, i) >= 0)
            .mapToObj(i -> writeOfRun(i, needed))
            .iterator();
  }

  private Request writeOfRun(int from, BitSet needed) {
    int run = floorIndex(runNumbers, from);
    int to = from;
    while (to < runNumbers[run + 1] && needed.get(to)) {
      to++;
    }
    long block = runStarts[run] + from - runNumbers[run];
    return new Request(Operation.WRITE, 0, block * blockBytes, (long) (to - from) * blockBytes, 0);
  }

  private int countBefore(long block) {
    int run = floorIndex(runStarts, block);
    return run < 0
        ? 0
        : (int) Math.min(runNumbers[run] + block - runStarts[run], runNumbers[run + 1]);
  }

  private long firstBlock(Request request) {
    return request.offsetBytes() / blockBytes;
  }

  private long endBlock(Request request) {
    return Math.ceilDiv(request.endBytes(), blockBytes);
  }

  private static int floorIndex(long[] sorted, long value) {
    int found = Arrays.binarySearch(sorted, value);
    return found >= 0 ? found : -found - 2;
  }
}
