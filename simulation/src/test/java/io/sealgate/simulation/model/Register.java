package io.sealgate.simulation.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * The values that one object, or one piece of a disk, may have. Each request takes effect at one
 * moment between its beginning and its end; a write that got no answer may do so later, or never.
 *
 * <p>Invariant: a value is gone once a request that began after it was decided has shown another.
 */
public final class Register<V> {
  /** One write. */
  public final class Write {
    private final V value;
    private final long begun = Moment.now();

    /** By then it had taken effect, if it ever does. */
    private long decided = Moment.NEVER;

    private long gone = Moment.NEVER;

    private Write(V value) {
      this.value = value;
    }

    public void acknowledge() {
      decide();
      endAllBut(List.of(this), begun);
    }

    /** It may have taken effect, but cannot do so from now on. */
    public void decide() {
      decided = Math.min(decided, Moment.now());
    }

    /** It was refused, so it must never show. */
    public void withdraw() {
      writes.remove(this);
    }
  }

  private final String name;
  private final List<Write> writes = new ArrayList<>();

  public Register(String name, V first) {
    this.name = name;
    begin(first).decide();
  }

  public Write begin(V value) {
    Write write = new Write(value);
    writes.add(write);
    return write;
  }

  /** Checks a read that has just ended, and returns a value that it may have seen. */
  public V observe(long begun, Predicate<V> fits) {
    List<Write> fitting = writes.stream().filter(write -> fits.test(write.value)).toList();
    List<Write> seen = fitting.stream().filter(write -> write.gone > begun).toList();
    if (seen.isEmpty()) {
      throw fitting.isEmpty()
          ? new Violation(Violation.Kind.WRONG_BYTE, name + " has what nobody wrote there")
          : new Violation(Violation.Kind.LOST_WRITE, name + " has a value that was superseded");
    }
    if (seen.size() == 1) {
      seen.getFirst().decide();
    }
    endAllBut(seen, begun);
    return seen.getFirst().value;
  }

  /** The values that it may have had at some time since that moment. */
  public List<V> valuesSince(long moment) {
    return writes.stream().filter(write -> write.gone > moment).map(write -> write.value).toList();
  }

  /** No write that began before that moment can take effect from now on. */
  void fence(long moment) {
    writes.stream().filter(write -> write.begun < moment).forEach(Write::decide);
  }

  /** What has happened since that moment may have been undone. */
  void doubtSince(long moment) {
    writes.stream()
        .filter(write -> write.gone > moment)
        .forEach(write -> write.gone = Moment.NEVER);
  }

  /** From now on it has one of these values. */
  void replaceWith(List<V> values) {
    long now = Moment.now();
    fence(now);
    endAllBut(List.of(), Moment.now());
    values.forEach(value -> begin(value).decide());
  }

  private void endAllBut(List<Write> shown, long begun) {
    for (Write write : writes) {
      if (write.decided < begun && !shown.contains(write)) {
        write.gone = Math.min(write.gone, Moment.now());
      }
    }
  }
}
