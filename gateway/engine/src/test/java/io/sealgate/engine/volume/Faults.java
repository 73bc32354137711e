package io.sealgate.engine.volume;

import io.sealgate.engine.FullException;
import io.sealgate.engine.UnavailableException;

/** Counts the steps that the engine takes outside its memory, and fails them when told to. */
final class Faults {
  /** The gateway is gone: this and every later step fails, until the rig restarts. */
  static final class Crash extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private int steps;
  private int crashAt = Integer.MAX_VALUE;
  private int failAt = Integer.MAX_VALUE;
  private boolean full;
  private int refusals;

  synchronized int steps() {
    return steps;
  }

  synchronized int refusals() {
    return refusals;
  }

  synchronized void crashIn(int moreSteps) {
    crashAt = steps + moreSteps;
  }

  synchronized void failOnceIn(int moreSteps) {
    failAt = steps + moreSteps;
  }

  synchronized void fill(boolean isFull) {
    full = isFull;
  }

  synchronized void clear() {
    crashAt = Integer.MAX_VALUE;
    failAt = Integer.MAX_VALUE;
  }

  /** A step that can be refused. */
  synchronized void step() throws UnavailableException {
    boolean fails = steps == failAt;
    pass();
    if (full) {
      throw new FullException("the disk is full");
    }
    if (fails) {
      refusals++;
      throw new UnavailableException("the disk is away");
    }
  }

  /** A moment at which only a crash can happen. */
  synchronized void pass() {
    if (steps++ >= crashAt) {
      throw new Crash();
    }
  }
}
