package io.sealgate.simulation;

import io.sealgate.simulation.deployment.GatewayRun;
import io.sealgate.simulation.deployment.World;
import io.sealgate.simulation.faults.LocalIndex;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Two gateways, each started again some steps after it has crashed. */
final class Gateways {
  private static final Duration LONGEST_START = Duration.ofSeconds(5);

  private final World world;
  private final List<LocalIndex> indexes;
  private final List<GatewayRun> runs = new ArrayList<>();
  private int starts;

  Gateways(World world) {
    this.world = world;
    this.indexes = List.of(new LocalIndex(world.chronicle()), new LocalIndex(world.chronicle()));
  }

  void startBoth() {
    runs.add(awaitServing(start(0)));
    runs.add(awaitServing(start(1)));
  }

  /** For when nothing goes wrong any more. */
  GatewayRun startAnother() {
    return awaitServing(start(0));
  }

  void restartSome() {
    for (int machine = 0; machine < runs.size(); machine++) {
      if (runs.get(machine).node().isDead() && world.dice().percent(50)) {
        runs.set(machine, start(machine));
      }
    }
  }

  List<GatewayRun> all() {
    return runs;
  }

  List<GatewayRun> serving() {
    return runs.stream().filter(GatewayRun::isServing).toList();
  }

  void tamperWithIndex() {
    world.chronicle().note("tamper with an index");
    world.dice().among(indexes).tamper(world.dice());
  }

  private GatewayRun start(int machine) {
    return new GatewayRun((machine == 0 ? "A" : "B") + ++starts, world, indexes.get(machine));
  }

  private GatewayRun awaitServing(GatewayRun run) {
    if (!world.scheduler().runUntil(run::isServing, LONGEST_START)) {
      throw new IllegalStateException(run + " did not start");
    }
    return run;
  }
}
