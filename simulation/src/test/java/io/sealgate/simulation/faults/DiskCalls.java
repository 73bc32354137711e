package io.sealgate.simulation.faults;

import io.sealgate.engine.FullException;
import io.sealgate.engine.UnavailableException;
import io.sealgate.simulation.machine.Node;
import io.sealgate.simulation.machine.Scheduler;
import io.sealgate.simulation.model.Effect;

/** Carries a gateway's calls to a disk. Each takes time, and may fail, stall or be its last. */
record DiskCalls(Disk disk) {
  static final double READ_WEIGHT = 0.05;
  static final double CHANGE_WEIGHT = 0.2;

  interface Call<T> {
    T run() throws UnavailableException;
  }

  interface Change {
    void run() throws UnavailableException;
  }

  <T> T read(String what, Call<T> call) throws UnavailableException {
    return carry(what, READ_WEIGHT, call);
  }

  void change(String what, Change change) throws UnavailableException {
    carry(
        what,
        CHANGE_WEIGHT,
        () -> {
          change.run();
          return true;
        });
  }

  /** Comes before a call adds anything to the disk. */
  void requireRoom() throws UnavailableException {
    if (isUnmounted()) {
      throw new UnavailableException(disk + " is not mounted");
    }
    if (disk.state == Disk.State.FULL) {
      disk.chronicle.note(Effect.BACKEND_FULL, disk);
      throw new FullException(disk + " is full");
    }
  }

  boolean isUnmounted() {
    boolean unmounted = disk.state == Disk.State.UNMOUNTED;
    if (unmounted) {
      disk.chronicle.count(Effect.BACKEND_UNMOUNTED);
    }
    return unmounted;
  }

  private <T> T carry(String what, double weight, Call<T> call) throws UnavailableException {
    Scheduler scheduler = Scheduler.current();
    Node caller = scheduler.runningNode();
    Hazards.Fate fate = disk.hazards.fateOf(weight);
    disk.hazards.mayStrike(caller, weight);
    scheduler.sleep(disk.hazards.latency());
    if (fate == Hazards.Fate.REQUEST_STALLED) {
      stall(caller + " " + what);
    }
    if (fate == Hazards.Fate.REQUEST_LOST || disk.state == Disk.State.UNREACHABLE) {
      disk.chronicle.note(Effect.BACKEND_CALL_FAILED, caller + " " + what + " on " + disk);
      throw new UnavailableException(disk + " does not answer");
    }
    T result = call.run();
    if (fate == Hazards.Fate.REPLY_STALLED) {
      stall(caller + " has done " + what);
    }
    if (fate == Hazards.Fate.REPLY_LOST) {
      disk.chronicle.note(Effect.BACKEND_REPLY_LOST, caller + " " + what + " on " + disk);
      throw new UnavailableException(disk + " did not confirm");
    }
    return result;
  }

  private void stall(String what) {
    disk.chronicle.note(Effect.BACKEND_CALL_STALLED, what + " on " + disk);
    disk.hazards.awaitStall();
    disk.chronicle.note("  no longer stalled: " + what);
  }
}
