package io.sealgate.benchmarks.advice;

import io.sealgate.advisor.Choice;
import io.sealgate.advisor.HeldDisk;
import io.sealgate.advisor.HeldObjects;
import io.sealgate.advisor.Holdings;
import io.sealgate.advisor.Situation;
import io.sealgate.benchmarks.CpuTime;
import io.sealgate.engine.index.PageMeter;
import io.sealgate.engine.plaintext.Access;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.engine.volume.BlockVolume;
import io.sealgate.engine.volume.VolumeAnchor;
import io.sealgate.lab.rig.LocalEngine;
import io.sealgate.lab.rig.LocalObject;
import io.sealgate.lab.rig.LocalVolume;
import io.sealgate.workload.meter.WorkloadMeter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Plays one load on the real engine, over blobs in memory. */
final class Runner {
  /** What one run took and left. */
  record Run(long cpuNanos, long integrityBytes, Holdings holdings) {}

  private final Load load;
  private final byte[] contents;

  Runner(Load load) throws IOException {
    this.load = load;
    this.contents = load.filling().make(load.writtenBytes());
  }

  /** Returns what a gateway would know afterwards. */
  Situation meter() throws IOException {
    WorkloadMeter meter = new WorkloadMeter(load.present().blockSizeBytes());
    Holdings holdings = play(load.present(), meter).holdings();
    int at = 0;
    List<Long> sizes = new ArrayList<>();
    for (Access request : load.requests()) {
      if (request.write()) {
        meter.sample(request.offsetBytes(), contents, at, (int) request.lengthBytes());
        at += (int) request.lengthBytes();
        sizes.add(request.lengthBytes());
      }
      long fileBytes = load.diskBytes() > 0 ? WorkloadMeter.DISK : sizes.get((int) request.file());
      meter.countRequest(request, fileBytes, System.nanoTime(), System.nanoTime());
    }
    return new Situation(load.present(), holdings, meter.drain());
  }

  Run run(Choice choice) throws IOException {
    return play(choice, PageMeter.NONE);
  }

  private Run play(Choice choice, PageMeter meter) throws IOException {
    try (LocalEngine engine = LocalEngine.inMemory()) {
      SealingPolicy policy =
          engine.policy(Scheme.named(choice.scheme()), BlockSize.ofBytes(choice.blockSizeBytes()));
      return load.diskBytes() > 0
          ? playOnDisk(engine, policy, meter)
          : playOnObjects(engine, policy, meter);
    }
  }

  private Run playOnObjects(LocalEngine engine, SealingPolicy policy, PageMeter meter)
      throws IOException {
    List<LocalObject> objects = new ArrayList<>();
    OutputStream sink = OutputStream.nullOutputStream();
    KeptBlocks.Use none = KeptBlocks.Use.NONE;
    long nanos =
        CpuTime.nanosOf(() -> {
          int written = 0;
          for (Access request : load.requests()) {
            int at = written;
            int length = (int) request.lengthBytes();
            if (request.write()) {
              objects.add(
                  engine.store(policy, meter, none, part -> part.write(contents, at, length)));
              written += length;
            } else {
              LocalObject object = objects.get((int) request.file());
              engine.read(object, request.offsetBytes(), length, sink, meter, none);
            }
          }
        });
    HeldObjects held = new HeldObjects();
    objects.forEach(object -> held.add(object.lengthBytes(), 1, 1));
    return new Run(nanos, objects.stream().mapToLong(LocalObject::integrityBytes).sum(), held);
  }

  private Run playOnDisk(LocalEngine engine, SealingPolicy policy, PageMeter meter)
      throws IOException {
    try (LocalVolume volume =
        engine.attach(policy, load.diskBytes(), load.writeBack(), meter, KeptBlocks.NONE)) {
      BlockVolume device = volume.device();
      byte[] buffer = new byte[BlockVolume.MAX_TRANSFER_BYTES];
      long nanos =
          CpuTime.nanosOf(() -> {
            int written = 0;
            for (Access request : load.requests()) {
              int length = (int) request.lengthBytes();
              if (request.write()) {
                device.write(request.offsetBytes(), contents, written, length);
                written += length;
              } else {
                device.read(request.offsetBytes(), buffer, 0, length);
              }
            }
            device.settle();
          });
      VolumeAnchor.Usage usage = volume.usage();
      return new Run(
          nanos,
          usage.integrityBytes(),
          new HeldDisk(
              load.diskBytes(),
              usage.mappedBytes(),
              usage.integrityBytes(),
              usage.counterIntervals()));
    }
  }
}
