package io.sealgate.benchmarks.speed;

import io.sealgate.benchmarks.CpuTime;
import io.sealgate.benchmarks.report.Table;
import io.sealgate.engine.blob.BlobStore;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.engine.volume.BlockDevice;
import io.sealgate.lab.rig.LocalEngine;
import io.sealgate.lab.rig.LocalObject;
import io.sealgate.lab.rig.LocalVolume;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** The engine under {@code merkle} against a {@link BareLoop} on the same directory backend. */
final class IntegrityCost {
  private static final int RECORD_BYTES = 1 << 20;

  private final BlobStore store;
  private final LocalEngine engine;
  private final int rounds;
  private final long lengthBytes;
  private final byte[] record = new byte[RECORD_BYTES];
  private final Table table =
      new Table("One thread", "Engine, MB/s", "Bare loop", "Ratio (least to greatest)");

  private IntegrityCost(BlobStore store, LocalEngine engine, Scale scale) {
    this.store = store;
    this.engine = engine;
    // Many short turns, since a disk's rate drifts.
    rounds = 3 * scale.rounds();
    lengthBytes = Math.max(RECORD_BYTES, scale.fileBytes() / 4);
    new Random(1).nextBytes(record);
  }

  static Table measure(BlobStore store, Scale scale) throws IOException {
    try (LocalEngine engine = LocalEngine.over(store)) {
      IntegrityCost cost = new IntegrityCost(store, engine, scale);
      cost.measureObjects();
      cost.measureDisks();
      return cost.table;
    }
  }

  private void measureObjects() throws IOException {
    SealingPolicy policy = engine.policy(Scheme.MERKLE, BlockSize.KIB_64);
    List<LocalObject> latest = new ArrayList<>();
    Duel.Side write =
        () -> {
          if (!latest.isEmpty()) {
            latest.removeFirst().free();
          }
          return Duel.secondsOf(
              () -> latest.add(Records.store(engine, policy, record, lengthBytes)));
        };
    add("Write an object", Duel.of(rounds, write, () -> writeBare(policy, /* syncEach= */ false)));
    compareReads(
        "Read it",
        policy,
        () -> engine.read(latest.getFirst(), 0, lengthBytes, OutputStream.nullOutputStream()));
    latest.getFirst().free();
  }

  private void measureDisks() throws IOException {
    SealingPolicy policy = engine.policy(Scheme.MERKLE, BlockSize.KIB_4);
    Duel.Side write =
        () -> {
          try (LocalVolume volume = engine.attach(policy, lengthBytes, /* writeBack= */ false)) {
            return Duel.secondsOf(() -> fill(volume.device()));
          }
        };
    add(
        "Write a disk, syncing each MiB",
        Duel.of(rounds, write, () -> writeBare(policy, /* syncEach= */ true)));
    try (LocalVolume volume = engine.attach(policy, lengthBytes, /* writeBack= */ false)) {
      fill(volume.device());
      volume.device().settle();
      byte[] into = new byte[RECORD_BYTES];
      compareReads(
          "Read it by the MiB",
          policy,
          () -> {
            for (long at = 0; at < lengthBytes; at += RECORD_BYTES) {
              volume.device().read(at, into, 0, RECORD_BYTES);
            }
          });
    }
  }

  private void fill(BlockDevice device) throws IOException {
    for (long at = 0; at < lengthBytes; at += RECORD_BYTES) {
      device.write(at, record, 0, RECORD_BYTES);
    }
  }

  private double writeBare(SealingPolicy policy, boolean syncEach) throws IOException {
    try (BareLoop bare = new BareLoop(store, policy.blockSize().bytes(), lengthBytes)) {
      return Duel.secondsOf(() -> bare.write(record, syncEach));
    }
  }

  private void compareReads(String label, SealingPolicy policy, CpuTime.Work read)
      throws IOException {
    try (BareLoop bare = new BareLoop(store, policy.blockSize().bytes(), lengthBytes)) {
      bare.write(record, /* syncEach= */ false);
      byte[] into = new byte[RECORD_BYTES];
      add(
          label,
          Duel.of(rounds, () -> Duel.secondsOf(read), () -> Duel.secondsOf(() -> bare.read(into))));
      if (!Arrays.equals(into, record)) {
        throw new IOException("the bare loop does not read what it wrote");
      }
    }
  }

  private void add(String label, Duel duel) {
    table.row(
        label,
        Duel.megabytesASecond(lengthBytes, duel.ours()),
        Duel.megabytesASecond(lengthBytes, duel.theirs()),
        duel.ratio().toString());
  }
}
