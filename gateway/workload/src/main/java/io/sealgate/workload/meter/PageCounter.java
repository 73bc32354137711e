package io.sealgate.workload.meter;

import io.sealgate.contract.PageTraffic;
import io.sealgate.engine.index.PageMeter;
import java.util.concurrent.atomic.LongAdder;

/** Counts index pages and deltas exactly. Thread-safe. */
final class PageCounter implements PageMeter {
  private final LongAdder fromMemory = new LongAdder();
  private final LongAdder fromIndex = new LongAdder();
  private final LongAdder fromBackend = new LongAdder();
  private final LongAdder readBytes = new LongAdder();
  private final LongAdder written = new LongAdder();
  private final LongAdder writtenBytes = new LongAdder();

  @Override
  public void count(Traffic traffic, int storedBytes) {
    switch (traffic) {
      case FROM_MEMORY -> fromMemory.increment();
      case FROM_INDEX -> {
        fromIndex.increment();
        readBytes.add(storedBytes);
      }
      case FROM_BACKEND -> {
        fromBackend.increment();
        readBytes.add(storedBytes);
      }
      case WRITTEN -> {
        written.increment();
        writtenBytes.add(storedBytes);
      }
    }
  }

  PageTraffic drain() {
    return PageTraffic.newBuilder()
        .setFromMemory(take(fromMemory))
        .setFromIndex(take(fromIndex))
        .setFromBackend(take(fromBackend))
        .setReadBytes(take(readBytes))
        .setWritten(take(written))
        .setWrittenBytes(take(writtenBytes))
        .build();
  }

  /** Unlike {@code sumThenReset}, this is promised to lose no addition that runs beside it. */
  private static long take(LongAdder adder) {
    long sum = adder.sum();
    adder.add(-sum);
    return sum;
  }
}
