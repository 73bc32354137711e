package io.sealgate.simulation.faults;

import io.sealgate.simulation.machine.Dice;
import io.sealgate.simulation.machine.Node;
import io.sealgate.simulation.model.Chronicle;
import io.sealgate.simulation.model.Effect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Decides what goes wrong at each call that a gateway makes, and holds the calls that stall. */
public final class Hazards {
  /** What becomes of a call. */
  public enum Fate {
    SERVED,
    REQUEST_LOST,
    REPLY_LOST,
    REQUEST_STALLED,
    REPLY_STALLED
  }

  private static final List<Fate> MISHAPS =
      List.of(
          Fate.REQUEST_LOST,
          Fate.REPLY_LOST,
          Fate.REQUEST_STALLED,
          Fate.REQUEST_STALLED,
          Fate.REPLY_STALLED);

  private record Doomed(Node sender, Class<?> request) {}

  private final Dice dice;
  private final Chronicle chronicle;
  private final List<Runnable> stalled = new ArrayList<>();
  private final Set<Doomed> toStall = new HashSet<>();
  private double percent;

  public Hazards(Dice dice, Chronicle chronicle) {
    this.dice = dice;
    this.chronicle = chronicle;
  }

  /** The share of commits that go wrong. */
  public void setPercent(double percent) {
    this.percent = percent;
  }

  /** The weight is 1 for a commit, and less for calls that are common or change nothing. */
  public Fate fateOf(double weight) {
    return dice.percent(percent * weight) ? dice.among(MISHAPS) : Fate.SERVED;
  }

  public Fate fateOf(Node sender, Object request, double weight) {
    return toStall.remove(new Doomed(sender, request.getClass()))
        ? Fate.REQUEST_STALLED
        : fateOf(weight);
  }

  public void stallNext(Node sender, Class<?> request) {
    toStall.add(new Doomed(sender, request));
  }

  /** Lets a crash, a freeze or a power cut fall in the middle of some work. */
  public void mayStrike(Node node, double weight) {
    if (dice.percent(percent * weight / 5)) {
      strike(node);
    }
  }

  public void strike(Node node) {
    switch (dice.below(5)) {
      case 0 -> crash(node);
      case 1 -> {
        crash(node);
        Disk.all().forEach(Disk::cutPower);
      }
      case 2 -> dice.among(Disk.all()).cutPower();
      default -> freeze(node);
    }
  }

  public void crash(Node node) {
    if (!node.isDead()) {
      node.kill();
      chronicle.note(Effect.GATEWAY_CRASHED, node);
    }
  }

  public void freeze(Node node) {
    if (node.pause()) {
      chronicle.note(Effect.GATEWAY_FROZEN, node);
      stall(() -> {
        chronicle.note("  " + node + " goes on");
        node.resume();
      });
    }
  }

  /** The rest runs on the driver's thread, some steps later. */
  public void stall(Runnable rest) {
    stalled.add(rest);
  }

  /** Holds up the calling thread for some steps. */
  public void awaitStall() {
    CompletableFuture<Boolean> over = new CompletableFuture<>();
    stall(() -> over.complete(true));
    over.join();
  }

  /** Gives each stall this chance to end. */
  public void endStalls(double chancePercent) {
    for (Runnable rest : List.copyOf(stalled)) {
      if (dice.percent(chancePercent)) {
        stalled.remove(rest);
        rest.run();
      }
    }
  }

  public Duration latency() {
    return dice.micros(50, 800);
  }
}
