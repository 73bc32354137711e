package io.sealgate.backends.device;

import static io.sealgate.backends.device.Layout.COPIES;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;

/**
 * The durable list of all runs. It is the allocator's whole state: a block is free if no run names
 * it. Thread-safe.
 *
 * <p>Invariants: a run is written only when its bytes are durable. Only one copy of the table at a
 * time has unflushed writes, so a power cut leaves every page whole in the other. Each page changes
 * atomically, but a crash may keep any of one commit's pages and drop the rest.
 */
final class Table {
  private record Change(List<Run> removed, List<Run> added, boolean hasData) {}

  private final HeldDevice device;
  private final List<TablePage> pages;
  private final GroupCommit<Change> commits = new GroupCommit<>(this::writeBatch);
  private int unflushedCopy;

  Table(HeldDevice device, List<TablePage> pages) {
    this.device = device;
    this.pages = pages;
  }

  /** Makes both copies equal. Must come before any change. */
  void mend(TableScan scan) throws IOException {
    device.exclusively(flushable -> {
      for (int copy = 0; copy < COPIES; copy++) {
        writePages(flushable, copy, scan.outdated(copy));
      }
      flushable.flush();
    });
  }

  /** Makes durable all data written so far, and after that the change of runs. */
  void replace(List<Run> removed, List<Run> added) throws IOException {
    commits.submit(new Change(removed, added, true));
  }

  /** Durable on return. */
  void remove(List<Run> runs) throws IOException {
    commits.submit(new Change(runs, List.of(), false));
  }

  private void writeBatch(List<Change> batch) throws IOException {
    device.exclusively(flushable -> {
      BitSet changed = new BitSet();
      for (Change change : batch) {
        change.removed.forEach(run -> changed.set(run.page()));
        change.added.forEach(run -> changed.set(run.page()));
      }
      if (changed.length() > pages.size()) {
        extendTo(changed.length(), flushable);
      }
      if (batch.stream().anyMatch(Change::hasData)) {
        flushable.flush();
      }
      if (changed.isEmpty()) {
        return;
      }
      for (Change change : batch) {
        change.removed.forEach(run -> pages.get(run.page()).remove(run));
        change.added.forEach(run -> pages.get(run.page()).add(run));
      }
      writePages(flushable, unflushedCopy, changed);
      flushable.flush();
      // The second copy guards against decay alone, so it can wait for the next flush.
      unflushedCopy = 1 - unflushedCopy;
      writePages(flushable, unflushedCopy, changed);
    });
  }

  /** Pages are durable before the header counts them, so one that is unsound is always damage. */
  private void extendTo(int neededPages, Device flushable) throws IOException {
    int pagesPerGroup = device.header().layout().pagesPerGroup();
    int groups = Math.ceilDiv(neededPages, pagesPerGroup);
    BitSet fresh = new BitSet();
    for (int number = pages.size(); number < groups * pagesPerGroup; number++) {
      pages.add(new TablePage(number));
      fresh.set(number);
    }
    for (int copy = 0; copy < COPIES; copy++) {
      writePages(flushable, copy, fresh);
    }
    flushable.flush();
    device.changeHeader(header -> header.withTableGroups(groups));
  }

  private void writePages(Device flushable, int copy, BitSet numbers) throws IOException {
    Header header = device.header();
    for (int number : numbers.stream().toArray()) {
      flushable.write(
          header.layout().pagePosition(copy, number),
          ByteBuffer.wrap(pages.get(number).encode(header.formatId())));
    }
  }
}
