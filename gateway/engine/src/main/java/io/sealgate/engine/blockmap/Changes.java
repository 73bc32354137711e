package io.sealgate.engine.blockmap;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Blocks written and ranges trimmed, to be laid over an older state. A block counts even inside a
 * trimmed range: it was written later. Ranges exclude their end. Not thread-safe.
 */
public final class Changes<V> {
  private final NavigableMap<Long, V> blocks = new TreeMap<>();
  private final RangeSet<Long> trimmed = TreeRangeSet.create();

  public void put(long block, V value) {
    blocks.put(block, value);
  }

  public void trim(long from, long to) {
    blocks.subMap(from, to).clear();
    trimmed.add(Range.closedOpen(from, to));
  }

  /** Lays newer changes over these. */
  public void addAll(Changes<V> newer) {
    trimAs(newer);
    blocks.putAll(newer.blocks);
  }

  /** The same, and hands over each value that they replace or trim. */
  public void addAll(Changes<V> newer, Consumer<V> displaced) {
    for (Range<Long> trim : newer.trims()) {
      blocks.subMap(trim.lowerEndpoint(), trim.upperEndpoint()).values().forEach(displaced);
    }
    trimAs(newer);
    newer.blocks.forEach((block, value) -> {
      V replaced = blocks.put(block, value);
      if (replaced != null) {
        displaced.accept(replaced);
      }
    });
  }

  public void trimAs(Changes<?> other) {
    other.trims().forEach(trim -> trim(trim.lowerEndpoint(), trim.upperEndpoint()));
  }

  public SortedMap<Long, V> blocks() {
    return Collections.unmodifiableSortedMap(blocks);
  }

  /** Blocks and trimmed ranges together. */
  public int count() {
    return blocks.size() + trims().size();
  }

  public boolean isEmpty() {
    return count() == 0;
  }

  /** The first block written in a range, or its end. */
  public long nextWritten(long from, long to) {
    Long next = blocks.ceilingKey(from);
    return next == null ? to : Math.min(next, to);
  }

  /** Settles the window's open blocks that these changes cover. */
  public void settle(Window<V> window, long from, long to) {
    if (nextWritten(from, to) < to) {
      blocks.subMap(from, to).forEach(window::offer);
    }
    if (trimsSome(from, to)) {
      for (Range<Long> trim : trimmed.subRangeSet(Range.closedOpen(from, to)).asRanges()) {
        window.offerHoles(trim.lowerEndpoint(), trim.upperEndpoint());
      }
    }
  }

  Set<Range<Long>> trims() {
    return trimmed.asRanges();
  }

  boolean trimsSome(long from, long to) {
    return !trimmed.isEmpty() && trimmed.intersects(Range.closedOpen(from, to));
  }

  boolean trimsAll(long from, long to) {
    return trimmed.encloses(Range.closedOpen(from, to));
  }
}
