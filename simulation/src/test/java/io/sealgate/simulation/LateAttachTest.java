package io.sealgate.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.sealgate.contract.AttachRequest;
import io.sealgate.engine.UnavailableException;
import io.sealgate.iscsi.Targets;
import io.sealgate.simulation.clients.Host;
import io.sealgate.simulation.clients.Operator;
import io.sealgate.simulation.deployment.GatewayRun;
import io.sealgate.simulation.deployment.World;
import io.sealgate.simulation.faults.Removal;
import io.sealgate.simulation.model.DiskModel;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** An order of events that seeds reach too seldom. */
class LateAttachTest {
  @Test
  void aJobsAttachThatArrivesLateLetsNoSecondGatewayServeTheDisk() {
    Removal.NOTHING.enforce();
    World world = World.begin(1);
    DiskModel disk = new DiskModel(/* writeBack= */ false);
    new Operator(world, disk).createVolumes();
    Gateways gateways = new Gateways(world);
    gateways.startBoth();
    GatewayRun first = gateways.all().getFirst();
    Host host = new Host(world, disk);
    giveUpOnAnAttach(world, first);
    host.logIn(first);

    world.hazards().endStalls(100);
    host.logIn(gateways.all().getLast());

    assertThat(host.server()).contains(first);
  }

  private static void giveUpOnAnAttach(World world, GatewayRun gateway) {
    world.hazards().stallNext(gateway.node(), AttachRequest.class);
    CompletableFuture<Throwable> failure = new CompletableFuture<>();
    world
        .scheduler()
        .spawn(
            gateway.node(),
            () -> {
              Targets.Target target = gateway.targets().open().getFirst();
              failure.complete(
                  catchThrowable(() -> gateway.targets().lend(target.id(), target.name())));
            });
    world.scheduler().runUntil(failure::isDone, Duration.ofSeconds(11));
    assertThat(failure.getNow(null)).isInstanceOf(UnavailableException.class);
  }
}
