package io.sealgate.scsi;

import io.sealgate.scsi.Task.Attribute;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Predicate;

/**
 * The one task set that all of a disk's nexuses share (SAM-5): decides when each task runs.
 * Thread-safe. No method blocks, and no listener is called under the lock.
 */
final class TaskSet {
  static final int MAX_TASKS = 4096;

  /** Keeps a disk whose storage hangs from taking every worker. */
  static final int MAX_RUNNING = 128;

  private final Executor workers;
  private final Set<DiskNexus> nexuses = new HashSet<>();

  /** All that have not ended, oldest first. */
  private final Set<DiskTask> tasks = new LinkedHashSet<>();

  /** Have their data, but wait for older tasks. */
  private final Set<DiskTask> dormant = new HashSet<>();

  /** Wait only for fewer than {@link #MAX_RUNNING} to run. */
  private final Deque<DiskTask> enabled = new ArrayDeque<>();

  private int notSimple;
  private int running;

  TaskSet(Executor workers) {
    this.workers = workers;
  }

  synchronized void join(DiskNexus nexus) {
    nexuses.add(nexus);
  }

  synchronized void leave(DiskNexus nexus) {
    nexuses.remove(nexus);
  }

  synchronized boolean isJoined(DiskNexus nexus) {
    return nexuses.contains(nexus);
  }

  /** Returns false if the set is full, or the task's nexus has left. */
  synchronized boolean add(DiskTask task) {
    if (tasks.size() >= MAX_TASKS || !nexuses.contains(task.request().nexus())) {
      return false;
    }
    tasks.add(task);
    if (task.attribute() != Attribute.SIMPLE) {
      notSimple++;
    }
    return true;
  }

  /** A task has its data. */
  void ready(DiskTask task) {
    synchronized (this) {
      if (!tasks.contains(task)) {
        return;
      }
      if (task.attribute() == Attribute.HEAD_OF_QUEUE) {
        enabled.addFirst(task);
      } else if (notSimple == 0) {
        enabled.addLast(task);
      } else {
        dormant.add(task);
        wakeDormant();
      }
    }
    dispatch();
  }

  void remove(DiskTask task) {
    synchronized (this) {
      tasks.remove(task);
      if (task.attribute() != Attribute.SIMPLE) {
        notSimple--;
      }
      if (task.request().isAborted()) {
        enabled.remove(task);
      }
      if (dormant.isEmpty()) {
        return;
      }
      dormant.remove(task);
      wakeDormant();
    }
    dispatch();
  }

  /** Establishes a unit attention. */
  void raise(SenseCode senseCode, Predicate<DiskNexus> forWhom) {
    List<DiskNexus> all;
    synchronized (this) {
      all = List.copyOf(nexuses);
    }
    all.stream().filter(forWhom).forEach(nexus -> nexus.attentions().raise(senseCode));
  }

  CompletableFuture<Void> abort(Predicate<Request> which) {
    return abortAll(mark(which));
  }

  /** Aborts, and tells other nexuses that lost a task, since they get no status for it. */
  CompletableFuture<Void> clear(DiskNexus by, Predicate<Request> which) {
    List<DiskTask> victims = mark(which);
    for (DiskTask task : victims) {
      DiskNexus owner = task.request().nexus();
      if (!owner.equals(by)) {
        owner.attentions().raise(SenseCode.COMMANDS_CLEARED_BY_ANOTHER_INITIATOR);
      }
    }
    return abortAll(victims);
  }

  /** Marks all before any ends, or the end of one could let the next run. */
  private synchronized List<DiskTask> mark(Predicate<Request> which) {
    List<DiskTask> victims = tasks.stream().filter(task -> which.test(task.request())).toList();
    victims.forEach(task -> task.request().abort());
    return victims;
  }

  private static CompletableFuture<Void> abortAll(List<DiskTask> victims) {
    return CompletableFuture.allOf(
        victims.stream().map(DiskTask::abort).toArray(CompletableFuture<?>[]::new));
  }

  /** An ORDERED task waits for all older ones, and a SIMPLE one for those that are not SIMPLE. */
  private void wakeDormant() {
    boolean oldest = true;
    for (DiskTask task : tasks) {
      boolean simple = task.attribute() == Attribute.SIMPLE;
      if ((simple || oldest) && dormant.remove(task)) {
        enabled.addLast(task);
      }
      if (!simple) {
        return;
      }
      oldest = false;
    }
  }

  private void dispatch() {
    while (true) {
      DiskTask task;
      synchronized (this) {
        if (running == MAX_RUNNING || enabled.isEmpty()) {
          return;
        }
        task = enabled.removeFirst();
        running++;
      }
      workers.execute(() -> run(task));
    }
  }

  private void run(DiskTask task) {
    try {
      task.run();
    } finally {
      synchronized (this) {
        running--;
      }
      dispatch();
    }
  }
}
