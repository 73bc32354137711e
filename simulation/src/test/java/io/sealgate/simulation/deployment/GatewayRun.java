package io.sealgate.simulation.deployment;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.mirror.Mirror;
import io.sealgate.engine.plaintext.PlaintextMemory;
import io.sealgate.gateway.block.BlockTargets;
import io.sealgate.gateway.block.Portal;
import io.sealgate.gateway.block.Portals;
import io.sealgate.gateway.checkpoint.Checkpointing;
import io.sealgate.gateway.gc.GcTasks;
import io.sealgate.gateway.memory.MemoryBudget;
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
  private static final MemoryBudget MEMORY =
      MemoryBudget.of(null, PLAINTEXT_BYTES, new MemoryBudget.Jvm(256 << 20, 256 << 20));
  private static final Portals PORTALS = new Portals(new Portal("127.0.0.1", 3260), false, null);

  private final Node node;
  private final MetadataClient client;
  private Storage storage;
  private BlockTargets targets;

  public GatewayRun(String name, World world, PageIndex index) {
    node = new Node(name, world.scheduler());
    world.chronicle().note(name + " starts");
    client = new MetadataClient(new Network(node, world));
    world.scheduler().spawn(node, () -> start(index));
  }

  /** In the order of {@code Gateway.start}. */
  private void start(PageIndex index) throws IOException, InterruptedException {
    Mirroring mirroring =
        Mirroring.join(client, Disk.all().stream().map(Disk::url).toList(), Map.of());
    Checkpointing.start(client, new Mirror(mirroring.roster()), index);
    storage =
        Storage.join(
            client, mirroring.roster(), index, new PlaintextMemory(PLAINTEXT_BYTES), MEMORY);
    mirroring.follow(storage::ledger);
    targets = new BlockTargets(client, storage);
    var unused = new Rewrites(client, storage.resealer(), targets);
    targets.announce(PORTALS);
    GcTasks.start(client, storage, targets);
  }

  /** On the calling thread: takes the steps of any collection, as far as that need not wait. */
  public void takeCollectionSteps() throws UnavailableException {
    new GcTasks(client, storage, targets::lend, targets.gatewayId()).run();
  }

  /** On the calling thread: does now what would take its chores three seconds. */
  public void deleteGarbage() throws UnavailableException {
    storage.deleteGarbage();
    // The first learns of what was just condemned, and the second says that no read needs it.
    storage.reportReads();
    storage.reportReads();
    storage.deleteGarbage();
  }

  long readerId() {
    return client.reporterId();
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
