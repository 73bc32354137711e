package io.sealgate.simulation;

import io.sealgate.contract.MoveRootRequest;
import io.sealgate.simulation.clients.Host;
import io.sealgate.simulation.clients.ObjectClients;
import io.sealgate.simulation.clients.Operator;
import io.sealgate.simulation.deployment.GatewayRun;
import io.sealgate.simulation.deployment.World;
import io.sealgate.simulation.faults.Disk;
import io.sealgate.simulation.machine.Dice;
import io.sealgate.simulation.machine.Scheduler;
import io.sealgate.simulation.model.BucketModel;
import io.sealgate.simulation.model.DiskModel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One seed's run: a few dozen steps, which overlap, and then an audit of all that is stored. */
final class Simulation {
  private static final int STEPS = 50;

  /** Each gateway does each of its chores once in this time. */
  private static final Duration ROUND = Duration.ofMillis(1050);

  /** And past the time for which a silent gateway keeps the blobs that it may be reading. */
  private static final Duration PAST_A_LEASE = Duration.ofSeconds(16);

  private static final Duration PAST_A_WRITER = Duration.ofSeconds(65);
  private static final Duration SHORT_WAIT = Duration.ofMillis(30);

  private final World world;
  private final Dice dice;
  private final Scheduler scheduler;
  private final BucketModel bucket = new BucketModel();
  private final DiskModel disk;
  private final Gateways gateways;
  private final ObjectClients objects;
  private final Host host;
  private final Operator operator;
  private final List<Runnable> menu = new ArrayList<>();

  Simulation(World world) {
    this.world = world;
    this.dice = world.dice();
    this.scheduler = world.scheduler();
    this.disk = new DiskModel(dice.percent(30));
    this.gateways = new Gateways(world);
    this.objects = new ObjectClients(world, bucket);
    this.host = new Host(world, disk);
    this.operator = new Operator(world, disk);
  }

  void run() {
    Audit audit = new Audit(world, bucket, disk, gateways, objects, operator);
    operator.createVolumes();
    gateways.startBoth();
    if (Disk.all().size() > 1 && dice.percent(20)) {
      operator.requireTwoCopies();
    }
    world.hazards().setPercent(dice.among(List.of(4, 10, 25)));
    offerSteps();
    for (int step = 0; step < STEPS; step++) {
      dice.among(menu).run();
      scheduler.runFor(dice.micros(0, 12_000));
      recoverSome();
    }
    audit.run();
  }

  /** Seeds differ in what they do most, so that some go deep into one kind of volume. */
  private void offerSteps() {
    int onObjects = dice.between(1, 3);
    offerRequest(3 * onObjects, objects::put);
    offerRequest(onObjects, objects::upload);
    offerRequest(onObjects, objects::copy);
    offerRequest(onObjects, objects::delete);
    offerRequest(3 * onObjects, objects::read);
    offerRequest(onObjects, objects::poll);

    int onDisk = 4 - onObjects;
    offerRequest(7 * onDisk, host::write);
    offerRequest(onDisk, host::trim);
    offerRequest(2 * onDisk, host::read);
    offerRequest(disk.isWriteBack() ? 3 * onDisk : 0, host::flush);
    offerRequest(1, this::handOver);
    offer(onDisk, this::failOver);
    offer(2, operator::takeSnapshot);
    offer(1, operator::deleteSnapshot);
    offer(1, this::restore);
    offer(3, operator::startRewrite);
    offer(1, operator::requestCheckpoint);
    offer(2, operator::startAnyCollection);

    offer(6, () -> pass(ROUND));
    offer(1, () -> skip(PAST_A_LEASE));
    offer(1, () -> skip(PAST_A_WRITER));
    offer(1, () -> world.hazards().strike(dice.among(gateways.all()).node()));
    offer(2, this::upsetDisk);
    offer(1, gateways::tamperWithIndex);
    offerRequest(dice.percent(20 * Disk.all().size()) ? 5 : 0, this::tamperAndRead);
  }

  private void offer(int weight, Runnable step) {
    menu.addAll(Collections.nCopies(weight, step));
  }

  private void offerRequest(int weight, Consumer<GatewayRun> request) {
    offer(
        weight,
        () -> {
          if (!gateways.serving().isEmpty()) {
            request.accept(dice.among(gateways.serving()));
          }
        });
  }

  private void handOver(GatewayRun to) {
    host.logOut();
    scheduler.runFor(SHORT_WAIT);
    host.logIn(to);
  }

  /**
   * The host's gateway stops answering in the middle of a write, and the host turns to the other.
   */
  private void failOver() {
    host.server()
        .filter(GatewayRun::isServing)
        .ifPresent(old -> {
          if (dice.percent(60)) {
            world.hazards().stallNext(old.node(), MoveRootRequest.class);
          }
          host.write(old);
          host.flush(old);
          scheduler.runFor(dice.micros(0, 6000));
          if (dice.percent(30)) {
            world.hazards().crash(old.node());
          } else {
            world.hazards().freeze(old.node());
          }
        });
    skip(PAST_A_LEASE);
    gateways.serving().stream()
        .filter(run -> !host.server().equals(Optional.of(run)))
        .findFirst()
        .ifPresent(host::logIn);
    scheduler.runFor(SHORT_WAIT);
    world.hazards().endStalls(50);
  }

  private void tamperAndRead(GatewayRun gateway) {
    for (int left = dice.between(1, 4); left > 0; left--) {
      world.tampering().strike();
    }
    objects.readEach(gateway);
    host.readAll(gateway);
    if (dice.percent(50)) {
      pass(ROUND);
    }
  }

  private void restore() {
    if (dice.percent(70)) {
      host.logOut();
      scheduler.runFor(SHORT_WAIT);
    }
    operator.restoreSnapshot();
  }

  private void upsetDisk() {
    Disk victim = dice.among(Disk.all());
    victim.become(
        dice.among(List.of(Disk.State.FULL, Disk.State.UNREACHABLE, Disk.State.UNMOUNTED)));
    world.chronicle().note(victim + " is " + victim.state());
  }

  private void recoverSome() {
    world.hazards().endStalls(15);
    gateways.restartSome();
    for (Disk each : Disk.all()) {
      if (each.state() != Disk.State.WORKING && dice.percent(25)) {
        each.become(Disk.State.WORKING);
        world.chronicle().note(each + " works again");
      }
    }
  }

  private void pass(Duration time) {
    world.chronicle().note("wait " + time);
    scheduler.runFor(time);
  }

  private void skip(Duration time) {
    world.skip(time, gateways.all());
    scheduler.runFor(SHORT_WAIT);
  }
}
