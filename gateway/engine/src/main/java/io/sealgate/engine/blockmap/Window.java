package io.sealgate.engine.blockmap;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A run of blocks that is being looked up, in the newest layer first. The first answer for a block
 * settles it, be that a value or a hole. Not thread-safe.
 */
public final class Window<V> {
  private final long from;
  private final long to;
  private final List<@Nullable V> values;
  private final BitSet open;

  public Window(long from, long to) {
    this(from, to, new BitSet());
    open.set(0, values.size());
  }

  private Window(long from, long to, BitSet open) {
    this.from = from;
    this.to = to;
    this.values =
        new ArrayList<@Nullable V>(
            Collections.<@Nullable V>nCopies(Math.toIntExact(to - from), null));
    this.open = open;
  }

  /** The window for the next layer, in which only the blocks that are open here are open. */
  public <W> Window<W> below() {
    return new Window<>(from, to, (BitSet) open.clone());
  }

  public long from() {
    return from;
  }

  public long to() {
    return to;
  }

  /** Null for a hole, and for a block that is open or was settled in a window above. */
  public @Nullable V get(long block) {
    return values.get(place(block));
  }

  public void offer(long block, @Nullable V value) {
    if (open.get(place(block))) {
      open.clear(place(block));
      values.set(place(block), value);
    }
  }

  public boolean anyMatch(Predicate<V> test) {
    return values.stream().anyMatch(value -> value != null && test.test(value));
  }

  public void forEach(Consumer<V> action) {
    for (V value : values) {
      if (value != null) {
        action.accept(value);
      }
    }
  }

  /** Drops the values of a range inside the window, and looks no further for them. */
  public void forget(long start, long end) {
    offerHoles(start, end);
    Collections.fill(values.subList(place(start), place(end)), null);
  }

  void offerHoles(long start, long end) {
    open.clear(place(start), place(end));
  }

  boolean isOpen(long start, long end) {
    int next = open.nextSetBit(place(start));
    return next >= 0 && next < place(end);
  }

  private int place(long block) {
    return (int) (block - from);
  }
}
