package io.sealgate.benchmarks.integrity;

import static io.sealgate.benchmarks.report.Figures.bytes;
import static io.sealgate.benchmarks.report.Figures.rounded;

import io.sealgate.benchmarks.Experiment;
import io.sealgate.benchmarks.integrity.Passes.Rates;
import io.sealgate.benchmarks.integrity.Published.Construction;
import io.sealgate.benchmarks.integrity.Published.Row;
import io.sealgate.benchmarks.report.BarChart;
import io.sealgate.benchmarks.report.Report;
import io.sealgate.benchmarks.report.Table;
import io.sealgate.engine.cipher.Gcm;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Table 4: the time to write files and to read them back. */
final class FileTimes implements Experiment {
  private static final int ROUNDS = 3;

  private static final List<Keeper.Kind> KEEPERS =
      Stream.concat(CipherKeeper.KINDS.stream(), Stream.of(Scheme.values()).map(Keeper.Kind::of))
          .toList();

  private final Path folder;

  FileTimes(Path folder) {
    this.folder = folder;
  }

  @Override
  public String name() {
    return "file-times";
  }

  @Override
  public String page() {
    return IntegrityExperiments.PAGE;
  }

  @Override
  public void run(boolean quick, Report report) throws IOException {
    if (!quick) {
      Gcm.warmUp();
    }
    List<BlockSize> sizes = List.of(BlockSize.values());
    Passes passes = Passes.measure(KEEPERS, sizes, Sample.load(folder, quick), quick ? 1 : ROUNDS);
    report.table("rates-paper", theirRates());
    for (BlockSize size : sizes) {
      report.table("rates-" + size.bytes() / 1024, ourRates(passes, size));
    }
    report.chart(
        "write-times",
        "Time to write, as a multiple of the Merkle scheme's, in the paper and here",
        theirTimes("Writing, in the paper", Construction::write),
        ourTimes("Writing, here", passes, Rates::write));
    report.chart(
        "read-times",
        "Time to read, as a multiple of the Merkle scheme's, in the paper and here",
        theirTimes("Reading, in the paper", Construction::read),
        ourTimes("Reading, here", passes, Rates::read));
  }

  static String pair(double write, double read) {
    return rounded(write) + " / " + rounded(read);
  }

  private static Table theirRates() {
    Table table = new Table(FileKind.headings("Paper, 4 KiB"));
    Published.BASELINES.forEach(each -> table.row(rates(each.name(), each.write(), each.read())));
    Published.CONSTRUCTIONS.forEach(
        each -> table.row(rates(each.name(), each.write(), each.read())));
    return table;
  }

  private static List<String> rates(String name, Row writeSeconds, Row readSeconds) {
    return FileKind.cells(
        kind -> {
          double megabytes = Published.MEGABYTES.of(kind);
          return pair(megabytes / writeSeconds.of(kind), megabytes / readSeconds.of(kind));
        },
        name);
  }

  private static Table ourRates(Passes passes, BlockSize size) {
    Table table = new Table(FileKind.headings("Here, " + bytes(size.bytes())));
    for (Keeper.Kind keeper : KEEPERS) {
      table.row(
          FileKind.cells(
              kind -> {
                Rates rates = passes.of(keeper, size, kind);
                return pair(rates.write(), rates.read());
              },
              keeper.label()));
    }
    return table;
  }

  private static BarChart theirTimes(String title, Function<Construction, Row> seconds) {
    BarChart chart = new BarChart(title, "Time, where AES-Merkle takes 1");
    for (Construction each : Published.CONSTRUCTIONS) {
      for (FileKind kind : FileKind.values()) {
        double merkle = seconds.apply(Published.MERKLE).of(kind);
        chart.add(each.name(), kind.label(), seconds.apply(each).of(kind) / merkle);
      }
    }
    return chart;
  }

  private static BarChart ourTimes(String title, Passes passes, ToDoubleFunction<Rates> rate) {
    BarChart chart = new BarChart(title, "Time, where merkle takes 1");
    for (Scheme scheme : Published.SCHEMES) {
      for (FileKind kind : FileKind.values()) {
        Rates merkle = passes.of(Keeper.Kind.of(Scheme.MERKLE), BlockSize.KIB_4, kind);
        Rates own = passes.of(Keeper.Kind.of(scheme), BlockSize.KIB_4, kind);
        chart.add(
            scheme.label(), kind.label(), rate.applyAsDouble(merkle) / rate.applyAsDouble(own));
      }
    }
    return chart;
  }
}
