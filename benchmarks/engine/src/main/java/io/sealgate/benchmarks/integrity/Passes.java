package io.sealgate.benchmarks.integrity;

import static com.google.common.base.Verify.verify;
import static java.util.Objects.requireNonNull;

import io.sealgate.benchmarks.CpuTime;
import io.sealgate.engine.seal.BlockSize;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** Writes a sample's files and reads them back, and keeps the least time that each way took. */
final class Passes {
  private static final double MEGABYTES_A_SECOND_PER_BYTE_A_NANO = 1000;

  private record Case(String keeper, BlockSize size, FileKind kind) {}

  /** In MB for each second of processor time. */
  record Rates(double write, double read) {
    Rates best(Rates other) {
      return new Rates(Math.max(write, other.write), Math.max(read, other.read));
    }
  }

  private final Map<Case, Rates> best = new HashMap<>();

  private Passes() {}

  /**
   * Every round takes every case in turn, so that a noisy minute spoils no case for good. One round
   * before them checks the bytes, and lets the JVM compile.
   */
  static Passes measure(
      List<Keeper.Kind> keepers, List<BlockSize> sizes, Map<FileKind, Sample> samples, int rounds)
      throws IOException {
    Passes passes = new Passes();
    for (int round = 0; round <= rounds; round++) {
      for (BlockSize size : sizes) {
        for (Map.Entry<FileKind, Sample> sample : samples.entrySet()) {
          for (Keeper.Kind kind : keepers) {
            try (Keeper keeper = kind.create().apply(size)) {
              if (round == 0) {
                check(keeper, sample.getValue());
              } else {
                Case timed = new Case(kind.label(), size, sample.getKey());
                passes.best.merge(timed, time(keeper, sample.getValue()), Rates::best);
              }
            }
          }
        }
      }
    }
    return passes;
  }

  Rates of(Keeper.Kind keeper, BlockSize size, FileKind kind) {
    return requireNonNull(best.get(new Case(keeper.label(), size, kind)));
  }

  private static Rates time(Keeper keeper, Sample sample) throws IOException {
    long writeNanos = CpuTime.nanosOf(() -> writeAll(keeper, sample));
    long readNanos = CpuTime.nanosOf(() -> keeper.readAll(OutputStream.nullOutputStream()));
    double scaled = MEGABYTES_A_SECOND_PER_BYTE_A_NANO * sample.bytes();
    return new Rates(scaled / writeNanos, scaled / readNanos);
  }

  private static void check(Keeper keeper, Sample sample) throws IOException {
    CRC32C written = new CRC32C();
    sample.files().forEach(written::update);
    writeAll(keeper, sample);
    CRC32C read = new CRC32C();
    keeper.readAll(new CheckedOutputStream(OutputStream.nullOutputStream(), read));
    verify(read.getValue() == written.getValue(), "the files came back changed");
  }

  private static void writeAll(Keeper keeper, Sample sample) throws IOException {
    for (byte[] file : sample.files()) {
      keeper.write(file);
    }
  }
}
