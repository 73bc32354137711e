package io.sealgate.engine.volume;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Keeps changes to the same range apart, so that one which reads first misses no other. First come,
 * first served, or small writes could keep a wide trim waiting for ever.
 */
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
        queue.remove(this);
        released.signalAll();
      } finally {
        lock.unlock();
      }
    }
  }

  private final Lock lock = new ReentrantLock();
  private final Condition released = lock.newCondition();
  private final List<Held> queue = new ArrayList<>();

  Held take(long from, long to) {
    Held range = new Held(from, to);
    lock.lock();
    try {
      queue.add(range);
      while (overlapsEarlier(range)) {
        released.awaitUninterruptibly();
      }
      return range;
    } finally {
      lock.unlock();
    }
  }

  private boolean overlapsEarlier(Held range) {
    for (Held other : queue.subList(0, queue.indexOf(range))) {
      if (other.from < range.to && range.from < other.to) {
        return true;
      }
    }
    return false;
  }
}
