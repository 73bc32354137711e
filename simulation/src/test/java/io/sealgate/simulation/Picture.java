package io.sealgate.simulation;

import com.google.protobuf.ByteString;
import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.object.ObjectReader;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.engine.tree.Root;
import io.sealgate.engine.volume.VolumeEngine;
import io.sealgate.engine.volume.VolumeRoot;
import io.sealgate.gateway.store.Storage;
import io.sealgate.simulation.deployment.World;
import io.sealgate.simulation.model.BucketModel;
import io.sealgate.simulation.model.DiskModel;
import io.sealgate.simulation.model.Violation;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The root of every file at one instant, and what the model allowed each to hold then. */
final class Picture {
  private static final String ROOTS =
      """
      SELECT 'object ' || convert_from(key, 'UTF8'), root FROM objects
      UNION ALL SELECT 'snapshot ' || name, root FROM snapshots
      UNION ALL SELECT 'disk', root FROM block_volumes
      """;

  private final String name;
  private final Violation.Kind ifBroken;
  private final Map<String, byte[]> roots = new HashMap<>();
  private final Map<String, List<BucketModel.Body>> objects;
  private final Map<String, DiskModel.Image> disks = new TreeMap<>();

  Picture(String name, Violation.Kind ifBroken, World world, BucketModel bucket, DiskModel disk) {
    this.name = name;
    this.ifBroken = ifBroken;
    world
        .service()
        .sql()
        .sql(ROOTS)
        .query(row -> {
          roots.put(row.getString(1), row.getBytes(2));
        });
    objects = bucket.durable();
    disks.put("disk", disk.durable());
    disk.snapshots().forEach((snapshot, image) -> disks.put("snapshot " + snapshot, image));
  }

  /** Reads every file from the backends alone: no cache or index can stand in for a lost blob. */
  void verify(Storage storage) throws IOException {
    ObjectReader reader =
        new ObjectReader(storage.backends(), PageIndex.NONE, storage.keyring(), 0);
    for (String key : objects.keySet()) {
      check("object " + key, root -> holds(reader, root, objects.get(key)));
    }
    VolumeEngine engine =
        new VolumeEngine(storage.backends(), PageIndex.NONE, storage.keyring(), storage::ledger);
    SealingPolicy neverUsed =
        storage.keyring().policy(storage.catalog().lookup(World.BUCKET, "").getVolume());
    for (String file : disks.keySet()) {
      check(
          file,
          root -> {
            byte[] bytes = new byte[DiskModel.SIZE_BYTES];
            engine
                .openSnapshot(neverUsed, bytes.length, VolumeRoot.decode(root), damage -> {})
                .read(0, bytes, 0, bytes.length);
            return disks.get(file).allows(bytes);
          });
    }
  }

  private static boolean holds(ObjectReader reader, byte[] stored, List<BucketModel.Body> allowed)
      throws IOException {
    if (stored == null) {
      return allowed.contains(BucketModel.Body.ABSENT);
    }
    Root root = Root.decode(stored);
    ByteString.Output read = ByteString.newOutput();
    reader.read(root, 0, root.lengthBytes(), read);
    ByteString bytes = read.toByteString();
    return allowed.stream()
        .anyMatch(body -> !body.equals(BucketModel.Body.ABSENT) && body.bytes().equals(bytes));
  }

  private interface Check {
    boolean passes(byte[] root) throws IOException;
  }

  private void check(String file, Check check) throws IOException {
    try {
      if (!check.passes(roots.get(file))) {
        throw new Violation(ifBroken, file + " of " + name + " is not what was written");
      }
    } catch (IntegrityException e) {
      throw new Violation(ifBroken, file + " of " + name + " is damaged: " + e.getMessage());
    }
  }
}
