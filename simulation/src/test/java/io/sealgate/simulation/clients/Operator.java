package io.sealgate.simulation.clients;

import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.simulation.deployment.World;
import io.sealgate.simulation.machine.Dice;
import io.sealgate.simulation.model.DiskModel;
import io.sealgate.simulation.model.Effect;
import java.util.List;
import java.util.Optional;

/** Creates and changes the volumes, through the admin API. Each call takes no simulated time. */
public final class Operator {
  private static final String VOLUMES = "/api/v1/volumes";
  private static final String SNAPSHOTS = VOLUMES + "/" + World.DISK + "/snapshots";
  private static final List<String> SCHEMES =
      List.of("merkle", "merkle-xts", "entropy", "compress");
  private static final List<Integer> BLOCK_BYTES = List.of(4096, 4096, 4096, 16_384, 65_536);

  private final World world;
  private final Dice dice;
  private final DiskModel disk;
  private int snapshots;

  public Operator(World world, DiskModel disk) {
    this.world = world;
    this.dice = world.dice().split();
    this.disk = disk;
  }

  public void createVolumes() {
    post(VOLUMES, "{'name':'%s',%s}".formatted(World.BUCKET, anySealing())).assertDone();
    post(
            VOLUMES,
            "{'name':'%s',%s,'kind':'block','chap':false,'sizeBytes':%d,'writeBack':%b}"
                .formatted(World.DISK, anySealing(), DiskModel.SIZE_BYTES, disk.isWriteBack()))
        .assertDone();
  }

  public void requireTwoCopies() {
    admin("require two copies").put("/api/v1/mirror", "{'minCopies':2}").assertDone();
  }

  public void startRewrite() {
    String path = VOLUMES + "/" + dice.among(List.of(World.BUCKET, World.DISK));
    String change = "{" + anySealing() + "}";
    admin("change " + path + " " + change).patch(path, change).assertDone();
    world.followWait();
  }

  public void requestCheckpoint() {
    post("/api/v1/checkpoints", "").assertDone();
  }

  /** With a grace of zero it also takes a checkpoint, and drops the older ones. */
  public void startAnyCollection() {
    startCollection(
        dice.among(List.of("{}", "{}", "{'uploadIdleSeconds':0}", "{'graceSeconds':0}")));
  }

  public void startCollection(String options) {
    post("/api/v1/gc", options).assertDone();
  }

  public void takeSnapshot() {
    String name = "s" + ++snapshots;
    post(SNAPSHOTS, "{'name':'" + name + "'}").assertDone();
    disk.snapshots().put(name, disk.durable());
    world.chronicle().count(Effect.SNAPSHOT_TAKEN);
  }

  public void deleteSnapshot() {
    anySnapshot()
        .ifPresent(name -> {
          admin("delete snapshot " + name).delete(SNAPSHOTS + "/" + name).assertDone();
          disk.snapshots().remove(name);
        });
  }

  public void restoreSnapshot() {
    anySnapshot()
        .ifPresent(name -> {
          AdminClient.Reply reply = post(SNAPSHOTS + "/" + name + "/restore", "");
          if (reply.status() == 409) {
            reply.assertProblem(409, "A host is logged in");
            return;
          }
          reply.assertDone();
          disk.restore(name);
          world.chronicle().note(Effect.SNAPSHOT_RESTORED, name);
        });
  }

  private Optional<String> anySnapshot() {
    List<String> names = List.copyOf(disk.snapshots().keySet());
    return names.isEmpty() ? Optional.empty() : Optional.of(dice.among(names));
  }

  private String anySealing() {
    return "'scheme':'%s','blockSizeBytes':%d"
        .formatted(dice.among(SCHEMES), dice.among(BLOCK_BYTES));
  }

  private AdminClient.Reply post(String path, String body) {
    return admin("post " + path + " " + body).post(path, body);
  }

  private AdminClient admin(String step) {
    world.chronicle().note(step);
    return world.service().admin();
  }
}
