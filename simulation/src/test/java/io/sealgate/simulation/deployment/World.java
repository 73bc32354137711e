package io.sealgate.simulation.deployment;

import com.google.common.hash.Hashing;
import io.sealgate.simulation.faults.Disk;
import io.sealgate.simulation.faults.Hazards;
import io.sealgate.simulation.faults.Removal;
import io.sealgate.simulation.faults.Tampering;
import io.sealgate.simulation.machine.Dice;
import io.sealgate.simulation.machine.Scheduler;
import io.sealgate.simulation.machine.SeededRandom;
import io.sealgate.simulation.model.Chronicle;
import io.sealgate.simulation.model.Effect;
import io.sealgate.simulation.model.Nonces;
import java.time.Duration;
import java.util.List;
import java.util.Random;

/** All that the parts of one seed's run share. */
public record World(
    Service service,
    Scheduler scheduler,
    Dice dice,
    Chronicle chronicle,
    Hazards hazards,
    Tampering tampering,
    CallWatch calls) {
  public static final String BUCKET = "bucket";
  public static final String DISK = "disk";

  /** An empty deployment, in which nothing goes wrong yet. */
  public static World begin(long seed) {
    Service service = Service.emptied();
    // Random's first draws are alike for neighbouring seeds.
    Dice dice = new Dice(new Random(Hashing.murmur3_128().hashLong(seed).asLong()));
    Scheduler scheduler = Scheduler.start(dice.split().random());
    SeededRandom.restart(dice.split().random());
    Chronicle chronicle = new Chronicle(scheduler);
    ProductLog.sendTo(chronicle);
    Nonces.watch(chronicle);
    Hazards hazards = new Hazards(dice.split(), chronicle);
    Disk.install(dice.between(1, 2), dice.split(), chronicle, hazards);
    Tampering tampering = new Tampering(dice.split(), chronicle);
    return new World(
        service, scheduler, dice, chronicle, hazards, tampering, new CallWatch(chronicle, service));
  }

  /** Follows each call that may have waited out a read lease, and lets that time pass. */
  public void followWait() {
    Duration waited = service.takeSleep();
    if (waited.isPositive() && !Removal.READ_LEASE_WAIT.isInForce()) {
      chronicle.note(Effect.READ_LEASE_WAITED_OUT, waited);
      scheduler.skip(waited);
    }
  }

  /**
   * Lets time pass at no cost. Those of the gateways that are running count as having reported
   * their reads throughout, since the service gives up a silent one only while it hears another.
   */
  public void skip(Duration time, List<GatewayRun> gateways) {
    chronicle.note("skip " + time);
    scheduler.skip(time);
    service
        .sql()
        .sql("UPDATE readers SET heard_at = heard_at + ? * interval '1 ms' WHERE id = ANY (?)")
        .param(time.toMillis())
        .param(
            gateways.stream()
                .filter(run -> run.node().isRunning())
                .mapToLong(GatewayRun::readerId)
                .toArray())
        .update();
  }
}
