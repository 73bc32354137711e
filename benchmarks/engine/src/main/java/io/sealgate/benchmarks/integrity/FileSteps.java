package io.sealgate.benchmarks.integrity;

import static io.sealgate.benchmarks.report.Figures.rounded;
import static java.util.Objects.requireNonNull;

import io.sealgate.benchmarks.CpuTime;
import io.sealgate.benchmarks.Experiment;
import io.sealgate.benchmarks.report.Report;
import io.sealgate.benchmarks.report.Table;
import io.sealgate.engine.cipher.Gcm;
import io.sealgate.engine.seal.BlockSize;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Figure 14: what each step costs, and the schemes without instructions for AES. */
final class FileSteps implements Experiment {
  private static final int SAMPLE_BYTES = 4 << 20;
  private static final int QUICK_SAMPLE_BYTES = 64 << 10;
  private static final int ROUNDS = 16;
  static final List<FileKind> KINDS = List.of(FileKind.TEXT, FileKind.COMPRESSED);

  private final Path folder;

  FileSteps(Path folder) {
    this.folder = folder;
  }

  @Override
  public String name() {
    return "file-steps";
  }

  @Override
  public String page() {
    return IntegrityExperiments.PAGE;
  }

  @Override
  public void run(boolean quick, Report report) throws IOException {
    int sampleBytes = quick ? QUICK_SAMPLE_BYTES : SAMPLE_BYTES;
    if (!quick) {
      Gcm.warmUp();
    }
    Map<FileKind, Sample> samples = Sample.load(folder, sampleBytes);
    Table table = new Table("Step, in µs for 4 KiB", "Used by", "Text", "Compressed");
    for (Step step : Step.all()) {
      List<String> row = new ArrayList<>(List.of(step.name(), step.usedBy()));
      for (FileKind kind : KINDS) {
        List<byte[]> blocks =
            requireNonNull(samples.get(kind)).wholeBlocks(BlockSize.KIB_4).toList();
        row.add(rounded(leastMicros(step, blocks, quick ? 1 : ROUNDS)));
      }
      table.row(row);
    }
    report.table("steps", table);
    report.table("without-instructions", WithoutInstructions.measure(folder, sampleBytes, quick));
  }

  private static double leastMicros(Step step, List<byte[]> blocks, int rounds) throws IOException {
    long leastNanos = Long.MAX_VALUE;
    for (int round = 0; round < rounds; round++) {
      leastNanos = Math.min(leastNanos, CpuTime.nanosOf(() -> blocks.forEach(step.action())));
    }
    return leastNanos / 1000.0 / blocks.size();
  }
}
