package io.sealgate.simulation.deployment;

import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.plaintext.PlaintextMemory;
import io.sealgate.gateway.block.BlockTargets;
import io.sealgate.gateway.block.Portal;
import io.sealgate.gateway.block.Portals;
import io.sealgate.gateway.metadata.MetadataClient;
import io.sealgate.gateway.mirror.Mirroring;
import io.sealgate.gateway.rewrite.Rewrites;
import io.sealgate.gateway.store.Storage;
import io.sealgate.simulation.faults.Disk;
import io.sealgate.simulation.machine.Node;
import java.io.IOException;
import java.util.Map;

/** One run of a gateway, from its start to its crash: the product's parts, less HTTP and iSCSI. */
public final class GatewayRun {
  private static final long PLAINTEXT_BYTES = 64 << 10;
  private static final Portals PORTALS = new Portals(new Portal("127.0.0.1", 3260), false, null);

  private final Node node;
  private Storage storage;
  private BlockTargets targets;

  public GatewayRun(String name, World world, PageIndex index) {
    node = new Node(name, world.scheduler());
    world.chronicle().note(name + " starts");
    world.scheduler().spawn(node, () -> start(new MetadataClient(new Network(node, world)), index));
  }

  /** In the order of {@code Gateway.start}. */
  private void start(MetadataClient client, PageIndex index)
      throws IOException, InterruptedException {
    Mirroring mirroring =
        Mirroring.join(client, Disk.all().stream().map(Disk::url).toList(), Map.of());
    storage = Storage.join(client, mirroring.roster(), index, new PlaintextMemory(PLAINTEXT_BYTES));
    mirroring.follow(storage::ledger);
    targets = new BlockTargets(client, storage);
    var unused = new Rewrites(client, storage.resealer(), targets);
    targets.announce(PORTALS);
  }

  public Node node() {
    return node;
  }

  public boolean isServing() {
    return targets != null && !node.isDead();
  }

  public Storage storage() {
    return storage;
  }

  public BlockTargets targets() {
    return targets;
  }

  @Override
  public String toString() {
    return node.toString();
  }
}
