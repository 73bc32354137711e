package io.sealgate.simulation.machine;

import java.util.ArrayList;
import java.util.List;

/** A process, whose threads stop together. */
public final class Node {
  private final String name;
  private final Scheduler scheduler;
  private final List<Runnable> heldBack = new ArrayList<>();
  private boolean paused;
  private boolean dead;

  public Node(String name, Scheduler scheduler) {
    this.name = name;
    this.scheduler = scheduler;
  }

  /** As SIGKILL: none of its threads runs again, not even a {@code finally} block. */
  public void kill() {
    dead = true;
  }

  /** As SIGSTOP. Returns false if it is not running. */
  public boolean pause() {
    if (paused || dead) {
      return false;
    }
    paused = true;
    return true;
  }

  public boolean isRunning() {
    return !paused && !dead;
  }

  public boolean isDead() {
    return dead;
  }

  public void resume() {
    paused = false;
    heldBack.forEach(slice -> scheduler.submit(this, slice));
    heldBack.clear();
  }

  void run(Runnable slice) {
    if (dead) {
      return;
    }
    if (paused) {
      heldBack.add(slice);
    } else {
      slice.run();
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
