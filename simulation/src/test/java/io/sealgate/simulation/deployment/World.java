package io.sealgate.simulation.deployment;

import com.google.common.hash.Hashing;
import io.sealgate.simulation.faults.Disk;
import io.sealgate.simulation.faults.Hazards;
import io.sealgate.simulation.faults.Tampering;
import io.sealgate.simulation.machine.Dice;
import io.sealgate.simulation.machine.Scheduler;
import io.sealgate.simulation.machine.SeededRandom;
import io.sealgate.simulation.model.Chronicle;
import io.sealgate.simulation.model.Nonces;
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
        service, scheduler, dice, chronicle, hazards, tampering, new CallWatch(chronicle));
  }
}
