package io.sealgate.simulation;

import io.sealgate.contract.CheckpointBlob;
import io.sealgate.gateway.metadata.BlobIds;
import io.sealgate.simulation.clients.ObjectClients;
import io.sealgate.simulation.clients.Operator;
import io.sealgate.simulation.clients.Session;
import io.sealgate.simulation.deployment.GatewayRun;
import io.sealgate.simulation.deployment.World;
import io.sealgate.simulation.faults.Disk;
import io.sealgate.simulation.machine.Scheduler;
import io.sealgate.simulation.model.BucketModel;
import io.sealgate.simulation.model.DiskModel;
import io.sealgate.simulation.model.Effect;
import io.sealgate.simulation.model.Violation;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Ends a run: loses all that is not durable, collects all garbage, and then reads everything. */
final class Audit {
  /** Longer than the service waits for any dead gateway. */
  private static final Duration LONG_WAIT = Duration.ofSeconds(65);

  private static final Duration LAST_DELIVERY = Duration.ofMillis(10);

  private record Checkpoint(List<CheckpointBlob> blobs, Picture files) {}

  private final World world;
  private final BucketModel bucket;
  private final DiskModel disk;
  private final Gateways gateways;
  private final ObjectClients objects;
  private final Operator operator;
  private final Map<Long, Checkpoint> checkpoints = new HashMap<>();

  /** From now on it remembers what each checkpoint should hold. */
  Audit(
      World world,
      BucketModel bucket,
      DiskModel disk,
      Gateways gateways,
      ObjectClients objects,
      Operator operator) {
    this.world = world;
    this.bucket = bucket;
    this.disk = disk;
    this.gateways = gateways;
    this.objects = objects;
    this.operator = operator;
    world.calls().whenCheckpointTaken(this::remember);
  }

  private void remember(List<CheckpointBlob> blobs) {
    long number = blobs.getFirst().getCheckpoint();
    checkpoints.put(
        number,
        new Checkpoint(blobs, picture("checkpoint " + number, Violation.Kind.BROKEN_CHECKPOINT)));
  }

  void run() {
    world.chronicle().note("the audit begins");
    crashAllAndEndFaults();
    collectGarbage();
    // A gateway does no chores in its first second, so nothing changes under the pictures.
    GatewayRun gateway = gateways.startAnother();
    verifyCheckpoints(gateway);
    Picture present = picture("the deployment", Violation.Kind.LOST_WRITE);
    await(
        gateway,
        () -> {
          present.verify(gateway.storage());
          for (String key : BucketModel.KEYS) {
            objects.readWhole(gateway, key);
          }
          Session.logIn(world, disk, gateway).readAll();
        });
    verifyAlarms();
  }

  private void collectGarbage() {
    operator.startCollection("{}");
    world.skip(LONG_WAIT, List.of());
    GatewayRun gateway = gateways.startAnother();
    world.skip(LONG_WAIT.dividedBy(3), List.of(gateway));
    await(
        gateway,
        () -> {
          gateway.deleteGarbage();
          gateway.takeCollectionSteps();
          gateway.deleteGarbage();
        });
    gateway.node().kill();
    world.scheduler().runFor(LAST_DELIVERY);
  }

  private void crashAllAndEndFaults() {
    world.hazards().setPercent(0);
    gateways.all().forEach(run -> run.node().kill());
    for (Disk each : Disk.all()) {
      each.cutPower();
      each.become(Disk.State.WORKING);
    }
    world.tampering().undoAll();
    world.hazards().endStalls(100);
    world.scheduler().runFor(LAST_DELIVERY);
  }

  /** Also those that were never confirmed, since their heads may be on a backend. */
  private void verifyCheckpoints(GatewayRun gateway) {
    Map<Long, Boolean> confirmed = new TreeMap<>();
    world
        .service()
        .sql()
        .sql("SELECT number, stored_at IS NOT NULL FROM checkpoints")
        .query(row -> {
          confirmed.put(row.getLong(1), row.getBoolean(2));
        });
    for (long number : confirmed.keySet()) {
      Checkpoint checkpoint = checkpoints.get(number);
      await(gateway, () -> checkpoint.files().verify(gateway.storage()));
      if (confirmed.get(number) && !checkpoint.blobs().stream().allMatch(Audit::isStored)) {
        throw new Violation(
            Violation.Kind.BROKEN_CHECKPOINT, "checkpoint " + number + " lacks a blob of its own");
      }
      world.chronicle().count(Effect.CHECKPOINT_VERIFIED);
    }
  }

  private static boolean isStored(CheckpointBlob blob) {
    return Disk.all().stream()
        .anyMatch(
            each -> each.holds(BlobIds.decode(blob.getId()), blob.getContent().toByteArray()));
  }

  private void verifyAlarms() {
    JdbcClient sql = world.service().sql();
    sql.sql("SELECT cause FROM events")
        .query(String.class)
        .list()
        .forEach(world.tampering()::requireBehind);
    sql.sql("SELECT rollback FROM timeline WHERE rollback IS NOT NULL")
        .query(String.class)
        .optional()
        .ifPresent(evidence -> {
          throw new Violation(Violation.Kind.FALSE_ALARM, "a rollback, since " + evidence);
        });
  }

  private Picture picture(String name, Violation.Kind ifBroken) {
    return new Picture(name, ifBroken, world, bucket, disk);
  }

  private void await(GatewayRun gateway, Scheduler.Work work) {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    world
        .scheduler()
        .spawn(
            gateway.node(),
            () -> {
              work.run();
              done.complete(true);
            });
    if (!world.scheduler().runUntil(done::isDone, LONG_WAIT)) {
      throw new IllegalStateException("the audit hangs");
    }
  }
}
