package io.sealgate.lab.replay;

import io.sealgate.engine.plaintext.HeldPlaintext;
import io.sealgate.engine.plaintext.PlaintextMemory;
import io.sealgate.engine.plaintext.VolumePlaintext;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.lab.replay.Outcome.Vulnerability;
import io.sealgate.lab.rig.LocalEngine;
import io.sealgate.lab.trace.Operation;
import io.sealgate.lab.trace.Request;
import io.sealgate.lab.trace.Trace;
import io.sealgate.lab.trace.TraceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * Plays one trace at one block size. The base goes first, and notes a checksum of each read; every
 * read from the engine must then match. Not thread-safe.
 */
public final class Replay {
  /**
   * What all settings share.
   *
   * @param folder where the stored bytes go
   * @param plaintextMemoryBytes the most that any policy may keep
   */
  public record Bench(int blockBytes, Content content, Path folder, long plaintextMemoryBytes) {}

  /** The fastest run of the base, and of each setting in order. */
  public record Comparison(long baseNanos, List<Outcome> outcomes) {
    public double relativeTime(Outcome outcome) {
      return (double) outcome.ioNanos() / Math.max(1, baseNanos);
    }
  }

  private final Bench bench;
  private final BlockSize blockSize;
  private final long sizeBytes;
  private final List<Request> requests;
  private final Footprint footprint;
  private final Iterable<Request> writesBeforehand;
  private final PlaintextMemory memory;
  private final int[] checksums;

  /**
   * Plans the replay, and stores nothing yet.
   *
   * @throws TraceException if the trace touches nothing, or too much
   */
  public Replay(Trace trace, Bench bench) {
    Layout layout = new Layout(trace);
    this.bench = bench;
    blockSize = BlockSize.ofBytes(bench.blockBytes());
    sizeBytes = layout.sizeBytes();
    requests = layout.requests();
    footprint = new Footprint(requests, bench.blockBytes());
    writesBeforehand = footprint.writesBeforehand(requests);
    memory = new PlaintextMemory(bench.plaintextMemoryBytes());
    checksums = new int[requests.size()];
  }

  /** The blocks that the trace reads or writes: the whole of which a vulnerability is a share. */
  public long touchedBytes() {
    return footprint.bytes();
  }

  /** Takes the settings in turn, so that a slow spell of the machine does not fall on just one. */
  public Comparison compare(List<Setting> settings, int runs) throws IOException {
    checkRoom();
    long baseNanos = Long.MAX_VALUE;
    List<Outcome> fastest = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      baseNanos = Math.min(baseNanos, playBase());
      for (int i = 0; i < settings.size(); i++) {
        Outcome outcome = play(settings.get(i));
        if (run == 0) {
          fastest.add(outcome);
        } else if (outcome.ioNanos() < fastest.get(i).ioNanos()) {
          fastest.set(i, outcome);
        }
      }
    }
    return new Comparison(baseNanos, List.copyOf(fastest));
  }

  /** Overwritten blocks wait for compaction, so a volume takes more than it holds. */
  private void checkRoom() throws IOException {
    long neededBytes = 2 * touchedBytes();
    if (Files.getFileStore(bench.folder()).getUsableSpace() < neededBytes) {
      throw new IOException(
          "%s lacks the %d MiB that it needs"
              .formatted(bench.folder(), Math.ceilDiv(neededBytes, 1 << 20)));
    }
  }

  private long playBase() throws IOException {
    try (ScratchFile file = new ScratchFile(bench.folder())) {
      Player player = new Player(new PlainDisk(file, footprint), bench.content());
      player.prepare(writesBeforehand);
      for (int row = 0; row < checksums.length; row++) {
        checksums[row] = player.play(requests.get(row));
      }
      return player.finish();
    }
  }

  private Outcome play(Setting setting) throws IOException {
    try (LocalEngine engine = LocalEngine.over(new ScratchStore(bench.folder()));
        VolumePlaintext kept = memory.open()) {
      Scheme scheme = Scheme.named(setting.scheme());
      SealedDisk disk =
          new SealedDisk(engine, engine.policy(scheme, blockSize), sizeBytes, kept, setting);
      Player player = new Player(disk, bench.content());
      player.prepare(writesBeforehand);
      disk.settle();
      disk.drainPageBytes();
      follow(setting, kept);

      DoubleSummaryStatistics all = new DoubleSummaryStatistics();
      DoubleSummaryStatistics written = new DoubleSummaryStatistics();
      for (int row = 0; row < checksums.length; row++) {
        if (player.play(requests.get(row)) != checksums[row]) {
          throw new IOException("request " + (row + 1) + " read other bytes than were written");
        }
        HeldPlaintext held = kept.held();
        all.accept((double) held.bytes() / touchedBytes());
        written.accept((double) held.writtenBytes() / touchedBytes());
      }
      long ioNanos = player.finish();
      long integrityBytes = disk.settle();
      return new Outcome(
          setting,
          ioNanos,
          new Vulnerability(all.getAverage(), all.getMax()),
          new Vulnerability(written.getAverage(), written.getMax()),
          kept.drainExposure().servedBlocks(),
          blocksRead(),
          integrityBytes,
          disk.drainPageBytes(),
          kept.grouping());
    }
  }

  private void follow(Setting setting, VolumePlaintext kept) {
    long threshold = setting.thresholdRequests();
    if (setting.keeping() == Keeping.ORACLE) {
      kept.follow(new Oracle(requests, footprint, threshold, setting.writeBack()), threshold);
    } else {
      kept.follow(setting.keeping().policy(threshold), blockSize);
    }
  }

  private long blocksRead() {
    return requests.stream()
        .filter(request -> request.operation() == Operation.READ && request.lengthBytes() > 0)
        .mapToLong(request -> footprint.around(request).length())
        .sum();
  }
}
