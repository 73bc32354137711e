package io.sealgate.benchmarks.integrity;

import static com.google.common.base.Verify.verify;

import io.sealgate.benchmarks.CpuTime;
import io.sealgate.benchmarks.integrity.StandInTrace.Request;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.volume.BlockVolume;
import io.sealgate.lab.rig.LocalEngine;
import io.sealgate.lab.rig.LocalVolume;
import java.io.IOException;
import java.util.Arrays;

/**
 * Plays a trace on one write-through block volume, where the files lie end to end as a file system
 * might put them. Every block that is read is compared. For one run.
 */
final class Replay {
  static final int BLOCK_BYTES = BlockSize.KIB_4.bytes();

  /**
   * What a run cost.
   *
   * @param bandwidth integrity bytes moved for each block written or read
   * @param storedBytes of the tree at the end
   * @param intervals counter intervals in that tree
   */
  record Outcome(long cpuNanos, double bandwidth, long storedBytes, long intervals) {}

  private final StandInTrace trace;
  private final byte[] pool;
  private final int[] fileStart;

  /** For each block of the volume, where in the pool its content is. */
  private final int[] source;

  private final byte[] buffer = new byte[StandInTrace.MAX_REQUEST_BLOCKS * BLOCK_BYTES];
  private int poolAt;

  /** Writes take their bytes from the pool, in turn. It must hold the longest request. */
  Replay(StandInTrace trace, byte[] pool) {
    this.trace = trace;
    this.pool = pool;
    this.fileStart = new int[trace.fileBlocks().size()];
    int blocks = 0;
    for (int file = 0; file < fileStart.length; file++) {
      fileStart[file] = blocks;
      blocks += trace.fileBlocks().get(file);
    }
    this.source = new int[blocks];
  }

  Outcome run(Scheme scheme) throws IOException {
    PageBytes pages = new PageBytes();
    try (LocalEngine engine = LocalEngine.inMemory();
        LocalVolume volume =
            engine.attach(
                engine.policy(scheme, BlockSize.KIB_4),
                (long) source.length * BLOCK_BYTES,
                false,
                pages,
                KeptBlocks.NONE)) {
      long cpuNanos = CpuTime.nanosOf(() -> play(volume.device()));
      long blocks = trace.requests().stream().mapToLong(Request::blocks).sum();
      return new Outcome(
          cpuNanos,
          (double) pages.moved() / blocks,
          volume.usage().integrityBytes(),
          volume.usage().counterIntervals());
    }
  }

  private void play(BlockVolume device) throws IOException {
    for (Request request : trace.requests()) {
      int first = fileStart[request.file()] + request.firstBlock();
      if (request.write()) {
        write(device, first, request.blocks());
      } else {
        read(device, first, request.blocks());
      }
    }
    device.settle();
  }

  private void write(BlockVolume device, int first, int blocks) throws IOException {
    if (poolAt + blocks * BLOCK_BYTES > pool.length) {
      poolAt = 0;
    }
    device.write((long) first * BLOCK_BYTES, pool, poolAt, blocks * BLOCK_BYTES);
    for (int block = first; block < first + blocks; block++, poolAt += BLOCK_BYTES) {
      source[block] = poolAt;
    }
  }

  private void read(BlockVolume device, int first, int blocks) throws IOException {
    device.read((long) first * BLOCK_BYTES, buffer, 0, blocks * BLOCK_BYTES);
    for (int i = 0; i < blocks; i++) {
      int at = i * BLOCK_BYTES;
      int from = source[first + i];
      verify(
          Arrays.equals(buffer, at, at + BLOCK_BYTES, pool, from, from + BLOCK_BYTES),
          "a block came back changed");
    }
  }
}
