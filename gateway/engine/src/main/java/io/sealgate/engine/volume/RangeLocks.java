package io.sealgate.engine.volume;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Keeps changes to the same blocks apart, so that one which reads first misses no other. */
final class RangeLocks {
  final class Held implements AutoCloseable {
    private final long from;
    private final long to;

    private Held(long from, long to) {
      this.from = from;
      this.to = to;
    }

    @Override
    public void close() {
      lock.lock();
      try {
        held.remove(this);
        released.signalAll();
      } finally {
        lock.unlock();
      }
    }
  }

  private final Lock lock = new ReentrantLock();
  private final Condition released = lock.newCondition();
  private final List<Held> held = new ArrayList<>();

  Held take(long from, long to) {
    lock.lock();
    try {
      while (overlapsHeld(from, to)) {
        released.awaitUninterruptibly();
      }
      Held range = new Held(from, to);
      held.add(range);
      return range;
    } finally {
      lock.unlock();
    }
  }

  private boolean overlapsHeld(long from, long to) {
    for (Held other : held) {
      if (other.from < to && from < other.to) {
        return true;
      }
    }
    return false;
  }
}
