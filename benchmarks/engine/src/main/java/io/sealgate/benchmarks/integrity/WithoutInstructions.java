package io.sealgate.benchmarks.integrity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import io.sealgate.benchmarks.report.Table;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Times the schemes in a JVM that may not use the processor's instructions for AES, GHASH and SHA.
 * Only a JVM's start can forbid them, so this is a program too.
 */
public final class WithoutInstructions {
  private static final int ROUNDS = 3;

  private WithoutInstructions() {}

  static Table measure(Path folder, int sampleBytes, boolean quick) throws IOException {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-UseAES",
                "-XX:-UseGHASHIntrinsics",
                "-XX:-UseSHA",
                "-cp",
                System.getProperty("java.class.path"),
                WithoutInstructions.class.getName(),
                folder.toString(),
                Integer.toString(sampleBytes),
                Integer.toString(quick ? 1 : ROUNDS))
            .redirectErrorStream(true)
            .start();
    List<String> lines;
    try (BufferedReader output = child.inputReader(UTF_8)) {
      lines = output.lines().toList();
    }
    if (child.onExit().join().exitValue() != 0) {
      throw new IOException("the JVM without AES instructions failed: " + String.join("\n", lines));
    }
    Table table = new Table("Without those instructions, 4 KiB", "Text", "Compressed");
    // The JVM and its libraries may print warnings among the rows.
    lines.stream()
        .filter(line -> line.contains("\t"))
        .forEach(line -> table.row(Splitter.on('\t').splitToList(line)));
    return table;
  }

  /** Takes the folder, the bytes of each kind and the rounds. Prints a row for each scheme. */
  public static void main(String[] arguments) throws IOException {
    Map<FileKind, Sample> samples =
        Sample.load(Path.of(arguments[0]), Integer.parseInt(arguments[1]));
    samples.keySet().retainAll(FileSteps.KINDS);
    List<Keeper.Kind> keepers = Stream.of(Scheme.values()).map(Keeper.Kind::of).toList();
    Passes passes =
        Passes.measure(keepers, List.of(BlockSize.KIB_4), samples, Integer.parseInt(arguments[2]));
    for (Keeper.Kind keeper : keepers) {
      System.out.println(
          FileSteps.KINDS.stream()
              .map(kind -> passes.of(keeper, BlockSize.KIB_4, kind))
              .map(rates -> FileTimes.pair(rates.write(), rates.read()))
              .collect(Collectors.joining("\t", keeper.label() + "\t", "")));
    }
  }
}
