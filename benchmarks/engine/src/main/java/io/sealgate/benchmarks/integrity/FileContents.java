package io.sealgate.benchmarks.integrity;

import static io.sealgate.benchmarks.report.Figures.bytes;
import static io.sealgate.benchmarks.report.Figures.count;
import static io.sealgate.benchmarks.report.Figures.percent;
import static io.sealgate.benchmarks.report.Figures.rounded;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.averagingInt;

import io.sealgate.benchmarks.Experiment;
import io.sealgate.benchmarks.report.Report;
import io.sealgate.benchmarks.report.Table;
import io.sealgate.engine.seal.BlockSealer;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Nonce;
import io.sealgate.engine.seal.PageSealer;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.lab.rig.LocalEngine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/** Tables 2 and 3: the files, and which of their blocks need a leaf. */
final class FileContents implements Experiment {
  /** The engine's threshold at 4 KiB, and on up to what random bytes reach. */
  private static final List<Double> THRESHOLDS = List.of(7.62, 7.7, 7.8, 7.85, 7.9, 7.92, 7.94);

  private final Path folder;

  FileContents(Path folder) {
    this.folder = folder;
  }

  @Override
  public String name() {
    return "file-contents";
  }

  @Override
  public String page() {
    return IntegrityExperiments.PAGE;
  }

  @Override
  public void run(boolean quick, Report report) throws IOException {
    Map<FileKind, Sample> samples = Sample.load(folder, quick);
    report.table("files", describe(samples));
    report.table("leaves", leaves(samples));
    report.table("thresholds", thresholds(samples));
  }

  private static Table describe(Map<FileKind, Sample> samples) {
    Table table =
        new Table(
            "Kind", "Files", "Bytes", "Short blocks at 4 KiB", "From", "Their files", "Their MB");
    samples.forEach((kind, sample) ->
        table.row(
            kind.label(),
            count(sample.files().size()),
            count(sample.bytes()),
            percent(sample.shortShare(BlockSize.KIB_4)),
            String.join(", ", sample.sources()),
            count((long) Published.FILES.of(kind)),
            rounded(Published.MEGABYTES.of(kind))));
    return table;
  }

  private static Table leaves(Map<FileKind, Sample> samples) throws IOException {
    Table table = new Table(FileKind.headings("Share of blocks", "Size"));
    table.row(
        FileKind.cells(
            kind -> percent(Published.RANDOM_SHARE.of(kind)), "*Paper: look random*", "4 KiB"));
    try (LocalEngine engine = LocalEngine.inMemory()) {
      for (BlockSize size : BlockSize.values()) {
        Predicate<byte[]> random = needsLeaf(engine.policy(Scheme.ENTROPY, size));
        table.row(shares(samples, size, random, "Look random", bytes(size.bytes())));
      }
      for (BlockSize size : BlockSize.values()) {
        Predicate<byte[]> dense = needsLeaf(engine.policy(Scheme.COMPRESS, size));
        table.row(shares(samples, size, dense, "Do not shrink with LZ4", bytes(size.bytes())));
      }
    }
    Predicate<byte[]> shrinks = new Zlib()::shrinksEnough;
    table.row(
        shares(samples, BlockSize.KIB_4, shrinks.negate(), "Do not shrink with zlib", "4 KiB"));
    return table;
  }

  private static Predicate<byte[]> needsLeaf(SealingPolicy policy) {
    BlockSealer sealer = BlockSealer.of(policy.key(), new PageSealer(policy).epoch());
    byte[] sealed = new byte[policy.blockSize().bytes() + BlockSealer.SPARE_BYTES];
    AtomicLong next = new AtomicLong();
    return block ->
        sealer.seal(Nonce.first(next.getAndIncrement()), block, 0, block.length, sealed, 0) != null;
  }

  private static List<String> shares(
      Map<FileKind, Sample> samples, BlockSize size, Predicate<byte[]> test, String... labels) {
    return FileKind.cells(
        kind ->
            percent(
                requireNonNull(samples.get(kind))
                    .wholeBlocks(size)
                    .collect(averagingInt(block -> test.test(block) ? 1 : 0))),
        labels);
  }

  private static Table thresholds(Map<FileKind, Sample> samples) {
    Table table = new Table(FileKind.headings("Above, in bits a byte"));
    for (double threshold : THRESHOLDS) {
      Predicate<byte[]> above = block -> entropyBits(block) > threshold;
      table.row(shares(samples, BlockSize.KIB_4, above, rounded(threshold)));
    }
    return table;
  }

  private static double entropyBits(byte[] block) {
    int[] counts = new int[256];
    for (byte value : block) {
      counts[value & 0xff]++;
    }
    double nats = 0;
    for (int count : counts) {
      double share = (double) count / block.length;
      nats -= count == 0 ? 0 : share * Math.log(share);
    }
    return nats / Math.log(2);
  }
}
