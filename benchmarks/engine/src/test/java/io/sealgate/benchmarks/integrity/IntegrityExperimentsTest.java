package io.sealgate.benchmarks.integrity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.benchmarks.Experiment;
import io.sealgate.benchmarks.report.Report;
import io.sealgate.lab.rig.SeededContent;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class IntegrityExperimentsTest {
  private static final Path PAGES = Path.of("../../docs/experiments");
  private static final int FILE_BYTES = 16 * 4096;

  @TempDir static Path samples;

  @BeforeAll
  static void writeSamples() throws IOException {
    Path folder = Files.createDirectory(samples.resolve("package"));
    byte[] program = SeededContent.text(1).bytes(FILE_BYTES);
    ByteBuffer.wrap(program).putInt(0x7f454c46);
    Files.write(folder.resolve("program"), program);
    Files.write(folder.resolve("notes.txt"), SeededContent.text(2).bytes(FILE_BYTES));
    Files.write(folder.resolve("short.h"), SeededContent.text(3).bytes(21));
    Files.write(folder.resolve("empty.h"), new byte[0]);
    Files.write(folder.resolve("lib.so.1"), SeededContent.text(4).bytes(FILE_BYTES));
    Files.write(folder.resolve("photo.JPG"), SeededContent.random(5).bytes(FILE_BYTES));
    Files.write(folder.resolve("all.tar.gz"), SeededContent.random(6).bytes(2 * FILE_BYTES + 1));
    Files.write(folder.resolve("of-no-kind"), new byte[100]);
    Files.createSymbolicLink(folder.resolve("link.txt"), folder.resolve("notes.txt"));
  }

  @Test
  void filesAreSortedByKindAndOnlyRandomBlocksNeedLeaves() throws IOException {
    Report report = run("file-contents");

    assertThat(row(report, "files", "Text")).startsWith("3", "65,557", "5.88%", "package");
    assertThat(row(report, "leaves", "Look random", "4 KiB"))
        .containsExactly("0%", "0%", "0%", "100%", "100%");
    assertThat(row(report, "leaves", "Do not shrink with LZ4", "64 KiB"))
        .containsExactly("0%", "0%", "0%", "100%", "100%");
  }

  @Test
  void everyCipherAndSchemeGivesTheFilesBack() throws IOException {
    assertThat(run("file-times").tables().get("rates-16").rows()).hasSize(8);
  }

  @Test
  void theSchemesRunWithoutInstructionsToo() throws IOException {
    assertThat(run("file-steps").tables().get("without-instructions").rows())
        .extracting(List::getFirst)
        .containsExactly("`merkle`", "`merkle-xts`", "`entropy`", "`compress`");
  }

  @Test
  void bandwidthIsThatOfTheStoredFormat() throws IOException {
    Report report = run("file-bytes");

    // Over 16 blocks: a page of 27 bytes, and for merkle one range of 6 and 16 tags of 16.
    assertThat(row(report, "bandwidth", "`merkle`", "4 KiB").get(1)).isEqualTo("18.1");
    assertThat(row(report, "bandwidth", "`entropy`", "4 KiB").get(1)).isEqualTo("1.69");
    assertThat(row(report, "lone-reads", "`merkle`", "4 KiB").get(1)).isEqualTo("289");
  }

  @Test
  void entropyStoresLessOnlyWhereBlocksAreNotRandom() throws IOException {
    Report report = run("replays");
    String low = row(report, "replay-storage", "LAIR stand-in", "0%").get(2);
    String high = row(report, "replay-storage", "LAIR stand-in", "100%").get(2);

    assertThat(Double.valueOf(low)).isLessThan(0.7);
    assertThat(Double.valueOf(high)).isBetween(0.9, 1.1);
    assertThat(row(report, "replay-bandwidth", "LAIR stand-in", "0%")).doesNotContain("0 B");
  }

  @Test
  void theEnginesIntervalsAreThoseOfTheWriteCountsUntilItCompacts() throws IOException {
    // No file of this trace leaves enough garbage for that, however slowly the test runs.
    List<String> figures = row(run("counters"), "counters", "LAIR stand-in", "50%");

    assertThat(figures.get(1)).isEqualTo(figures.getLast()).isNotEqualTo("8 B");
  }

  @Test
  void aFolderThatLacksAKindIsRefusedByName(@TempDir Path empty) {
    assertThatThrownBy(() -> new FileBytes(empty).run(true, new Report()))
        .hasMessageContaining("no file of 64 KiB or more of the kind Text");
  }

  /** Also checks that the page has a place for all that was reported. */
  private static Report run(String name) throws IOException {
    Experiment experiment =
        IntegrityExperiments.over(samples).stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow();
    Report report = new Report();
    experiment.run(true, report);
    assertThat(report.laidInto(PAGES.resolve(experiment.page()))).isNotEmpty();
    return report;
  }

  /** The rest of the row that starts with the labels. */
  private static List<String> row(Report report, String table, String... labels) {
    return report.tables().get(table).rows().stream()
        .filter(row -> row.subList(0, labels.length).equals(List.of(labels)))
        .map(row -> row.subList(labels.length, row.size()))
        .findFirst()
        .orElseThrow();
  }
}
