package io.sealgate.simulation.machine;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Stands in for {@code synchronized}. The JVM's monitors would block the driver's thread on Java
 * 21, and later they wake their waiters from a thread that the seed does not control.
 */
public final class Monitors {
  private static final class Monitor {
    final ReentrantLock lock = new ReentrantLock(true);
    final List<Thread> waiting = new ArrayList<>();
    int users;
  }

  private final IdentityHashMap<Object, Monitor> inUse = new IdentityHashMap<>();

  @SuppressWarnings("LockNotBeforeTry") // The product's own code calls exit.
  public void enter(Object object) {
    Monitor monitor = inUse.computeIfAbsent(object, unused -> new Monitor());
    monitor.users++;
    monitor.lock.lock();
  }

  public void exit(Object object) {
    Monitor monitor = inUse.get(object);
    monitor.lock.unlock();
    if (--monitor.users == 0) {
      inUse.remove(object);
    }
  }

  /** As {@link Object#wait(long)}, which may also return early. */
  @SuppressWarnings("LockNotBeforeTry")
  public void await(Object object, long nanos) throws InterruptedException {
    Monitor monitor = inUse.get(object);
    int holds = monitor.lock.getHoldCount();
    monitor.waiting.add(Thread.currentThread());
    for (int i = 0; i < holds; i++) {
      monitor.lock.unlock();
    }
    Scheduler.current().park(nanos);
    monitor.waiting.remove(Thread.currentThread());
    for (int i = 0; i < holds; i++) {
      monitor.lock.lock();
    }
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  public void wakeAll(Object object) {
    inUse.get(object).waiting.forEach(LockSupport::unpark);
  }
}
