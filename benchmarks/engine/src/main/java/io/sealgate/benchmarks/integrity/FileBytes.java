package io.sealgate.benchmarks.integrity;

import static io.sealgate.benchmarks.report.Figures.bytes;
import static io.sealgate.benchmarks.report.Figures.percent;
import static io.sealgate.benchmarks.report.Figures.rounded;
import static java.util.Objects.requireNonNull;

import io.sealgate.benchmarks.Experiment;
import io.sealgate.benchmarks.integrity.Published.Construction;
import io.sealgate.benchmarks.report.BarChart;
import io.sealgate.benchmarks.report.Report;
import io.sealgate.benchmarks.report.Table;
import io.sealgate.engine.plaintext.KeptBlocks.Use;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.lab.rig.LocalEngine;
import io.sealgate.lab.rig.LocalObject;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Table 5: integrity bandwidth and integrity storage. No figure here depends on time. */
final class FileBytes implements Experiment {
  private static final int LONE_READS = 1000;
  private static final int QUICK_LONE_READS = 5;

  private record Case(Scheme scheme, BlockSize size, FileKind kind) {}

  /**
   * Integrity bytes.
   *
   * @param bandwidth for each block written or read, when whole files are
   * @param loneRead for one block alone, with no cache
   * @param storedShare of the files' own bytes
   */
  private record Cost(double bandwidth, double loneRead, double storedShare) {}

  private final Path folder;

  FileBytes(Path folder) {
    this.folder = folder;
  }

  @Override
  public String name() {
    return "file-bytes";
  }

  @Override
  public String page() {
    return IntegrityExperiments.PAGE;
  }

  @Override
  public void run(boolean quick, Report report) throws IOException {
    Map<Case, Cost> costs = new HashMap<>();
    for (Map.Entry<FileKind, Sample> sample : Sample.load(folder, quick).entrySet()) {
      for (Scheme scheme : Scheme.values()) {
        for (BlockSize size : BlockSize.values()) {
          costs.put(
              new Case(scheme, size, sample.getKey()),
              measure(sample.getValue(), scheme, size, quick ? QUICK_LONE_READS : LONE_READS));
        }
      }
    }
    Function<Case, Cost> cost = each -> requireNonNull(costs.get(each));
    report.table(
        "bandwidth",
        table(
            (theirs, kind) -> rounded(theirs.bandwidthBytes().of(kind)),
            cost.andThen(ours -> rounded(ours.bandwidth()))));
    report.table("lone-reads", loneReads(cost));
    report.table(
        "storage",
        table(
            (theirs, kind) -> percent(storedShare(theirs, kind)),
            cost.andThen(ours -> percent(ours.storedShare()))));
    report.chart(
        "stored-bytes",
        "Integrity bytes as a share of the files' bytes, in the paper and here",
        theirStorage(),
        ourStorage(cost));
  }

  private static Cost measure(Sample sample, Scheme scheme, BlockSize size, int loneReads)
      throws IOException {
    try (LocalEngine engine = LocalEngine.inMemory()) {
      SealingPolicy policy = engine.policy(scheme, size);
      PageBytes whole = new PageBytes();
      // Under the number of its first block, among the blocks of all files.
      NavigableMap<Long, LocalObject> objects = new TreeMap<>();
      long blocks = 0;
      for (byte[] file : sample.files()) {
        LocalObject object =
            engine.store(policy, whole, Use.NONE, part -> part.write(file, 0, file.length));
        engine.read(object, 0, file.length, OutputStream.nullOutputStream(), whole, Use.NONE);
        objects.put(blocks, object);
        blocks += Math.ceilDiv(file.length, size.bytes());
      }

      PageBytes lone = new PageBytes();
      Random random = new Random(1);
      for (int read = 0; read < loneReads; read++) {
        long block = random.nextLong(blocks);
        Map.Entry<Long, LocalObject> holder = requireNonNull(objects.floorEntry(block));
        long offsetBytes = (block - holder.getKey()) * size.bytes();
        engine.read(
            holder.getValue(), offsetBytes, 1, OutputStream.nullOutputStream(), lone, Use.NONE);
      }
      return new Cost(
          whole.moved() / (2.0 * blocks),
          (double) lone.used() / loneReads,
          (double) (engine.storedBytes() - sample.bytes()) / sample.bytes());
    }
  }

  private static Table table(
      BiFunction<Construction, FileKind, String> theirs, Function<Case, String> ours) {
    Table table = new Table(FileKind.headings("Scheme", "Size"));
    for (Construction each : Published.CONSTRUCTIONS) {
      String label = "*Paper: " + each.name() + "*";
      table.row(FileKind.cells(kind -> theirs.apply(each, kind), label, "4 KiB"));
    }
    for (BlockSize size : BlockSize.values()) {
      addRows(table, size, ours);
    }
    return table;
  }

  private static Table loneReads(Function<Case, Cost> cost) {
    Table table = new Table(FileKind.headings("One block, no cache", "Size"));
    addRows(table, BlockSize.KIB_4, cost.andThen(ours -> rounded(ours.loneRead())));
    return table;
  }

  private static void addRows(Table table, BlockSize size, Function<Case, String> cell) {
    for (Scheme scheme : Scheme.values()) {
      table.row(
          FileKind.cells(
              kind -> cell.apply(new Case(scheme, size, kind)),
              "`" + scheme.label() + "`",
              bytes(size.bytes())));
    }
  }

  private static double storedShare(Construction theirs, FileKind kind) {
    return theirs.storedMegabytes().of(kind) / Published.MEGABYTES.of(kind);
  }

  private static BarChart theirStorage() {
    BarChart chart = new BarChart("Integrity storage, in the paper", "% of the files' bytes");
    for (Construction each : Published.CONSTRUCTIONS) {
      for (FileKind kind : FileKind.values()) {
        chart.add(each.name(), kind.label(), 100 * storedShare(each, kind));
      }
    }
    return chart;
  }

  private static BarChart ourStorage(Function<Case, Cost> cost) {
    BarChart chart = new BarChart("Integrity storage, here", "% of the files' bytes");
    for (Scheme scheme : Published.SCHEMES) {
      for (FileKind kind : FileKind.values()) {
        double share = cost.apply(new Case(scheme, BlockSize.KIB_4, kind)).storedShare();
        chart.add(scheme.label(), kind.label(), 100 * share);
      }
    }
    return chart;
  }
}
