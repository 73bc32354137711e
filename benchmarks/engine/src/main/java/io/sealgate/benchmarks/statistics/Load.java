package io.sealgate.benchmarks.statistics;

import io.sealgate.benchmarks.report.Figures;
import io.sealgate.engine.index.PageMeter;
import io.sealgate.engine.plaintext.Access;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.engine.volume.BlockDevice;
import io.sealgate.engine.volume.BlockVolume;
import io.sealgate.lab.rig.LocalEngine;
import io.sealgate.lab.rig.LocalObject;
import io.sealgate.lab.rig.SeededContent;
import io.sealgate.workload.meter.WorkloadMeter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Requests of one kind, at random places in a full volume with the default scheme and blocks. */
final class Load {
  private static final int VOLUME_BYTES = 128 << 20;
  private static final byte[] CONTENT = SeededContent.mixed(1, 0.5).bytes(8 << 20);

  /** The engine, ready for this load. */
  interface Target {
    void serve(Access access) throws IOException;
  }

  private final boolean objects;
  private final boolean write;
  private final int requestBytes;
  private final SplittableRandom random = new SplittableRandom(1);

  Load(boolean objects, boolean write, int requestBytes) {
    this.objects = objects;
    this.write = write;
    this.requestBytes = requestBytes;
  }

  String name() {
    return (objects ? (write ? "PUT" : "GET") : (write ? "Block write" : "Block read"))
        + ", "
        + Figures.bytes(requestBytes);
  }

  int requestBytes() {
    return requestBytes;
  }

  BlockSize blockSize() {
    return objects ? BlockSize.KIB_64 : BlockSize.KIB_4;
  }

  Access next() {
    long place = random.nextInt(VOLUME_BYTES / requestBytes);
    return new Access(
        write, objects ? place : 0, objects ? 0 : place * requestBytes, requestBytes, 0);
  }

  /** Does what a gateway does to measure one request, but for the counting of pages. */
  void meter(WorkloadMeter meter, Access access) {
    long startNanos = System.nanoTime();
    if (write) {
      meter.sample(access.offsetBytes(), CONTENT, contentOf(access), requestBytes);
    }
    meter.countRequest(
        access, objects ? requestBytes : WorkloadMeter.DISK, startNanos, System.nanoTime());
  }

  Target prepare(LocalEngine engine, PageMeter pages) throws IOException {
    SealingPolicy policy = engine.policy(Scheme.MERKLE, blockSize());
    return objects ? prepareObjects(engine, policy, pages) : prepareDisk(engine, policy, pages);
  }

  private Target prepareObjects(LocalEngine engine, SealingPolicy policy, PageMeter pages)
      throws IOException {
    if (write) {
      return access -> store(engine, policy, pages, contentOf(access)).free();
    }
    List<LocalObject> stored = new ArrayList<>();
    for (int at = 0; at < VOLUME_BYTES; at += requestBytes) {
      stored.add(store(engine, policy, pages, at % CONTENT.length));
    }
    OutputStream sink = OutputStream.nullOutputStream();
    return access ->
        engine.read(
            stored.get((int) access.file()), 0, requestBytes, sink, pages, KeptBlocks.Use.NONE);
  }

  private LocalObject store(LocalEngine engine, SealingPolicy policy, PageMeter pages, int at)
      throws IOException {
    return engine.store(
        policy, pages, KeptBlocks.Use.NONE, part -> part.write(CONTENT, at, requestBytes));
  }

  private Target prepareDisk(LocalEngine engine, SealingPolicy policy, PageMeter pages)
      throws IOException {
    BlockVolume disk =
        engine
            .attach(policy, VOLUME_BYTES, /* writeBack= */ false, pages, KeptBlocks.NONE)
            .device();
    for (int at = 0; at < VOLUME_BYTES; at += BlockDevice.MAX_TRANSFER_BYTES) {
      disk.write(at, CONTENT, at % CONTENT.length, BlockDevice.MAX_TRANSFER_BYTES);
    }
    disk.settle();
    byte[] into = new byte[requestBytes];
    return write
        ? access -> disk.write(access.offsetBytes(), CONTENT, contentOf(access), requestBytes)
        : access -> disk.read(access.offsetBytes(), into, 0, requestBytes);
  }

  private int contentOf(Access access) {
    return (int) ((access.file() * requestBytes + access.offsetBytes()) % CONTENT.length);
  }
}
