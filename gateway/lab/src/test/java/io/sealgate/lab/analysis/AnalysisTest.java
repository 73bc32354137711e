package io.sealgate.lab.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.sealgate.advisor.Choice;
import io.sealgate.advisor.Goal;
import io.sealgate.contract.Contents;
import io.sealgate.lab.rig.SeededContent;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnalysisTest {
  private static final int KIB = 1 << 10;
  private static final int MIB = 1 << 20;

  @TempDir Path folder;

  @Test
  void aFolderIsWalkedWithoutFollowingLinksOrOpeningPipes() throws Exception {
    Path data = Files.createDirectories(folder.resolve("data/deep")).getParent();
    Files.write(data.resolve("deep/text"), SeededContent.text(1).bytes(MIB));
    Files.createFile(data.resolve("empty"));
    Files.createSymbolicLink(data.resolve("loop"), data);
    pipe(data.resolve("pipe"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), data);

    Analysis analysis = analyze(link, Goal.SPACE, 0);

    assertThat(analysis.findings()).isEqualTo(new Findings("object", 2, MIB, MIB, 1, 1, 0));
    assertThat(analysis.advice().choice()).isEqualTo(new Choice("compress", 64 * KIB));
  }

  @Test
  void theExpectedReadsDecideTheBlockSize() throws IOException {
    Path file = Files.write(folder.resolve("noise"), SeededContent.random(1).bytes(4 * MIB));

    assertThat(analyze(folder, Goal.SPEED, 0).advice().blockSizeBytes()).isEqualTo(64 * KIB);
    assertThat(analyze(folder, Goal.SPEED, 4 * KIB).advice().blockSizeBytes()).isEqualTo(4 * KIB);
    assertThat(analyze(file, Goal.SPEED, 0).advice().blockSizeBytes()).isEqualTo(4 * KIB);
    assertThat(analyze(file, Goal.SPEED, MIB).advice().blockSizeBytes()).isEqualTo(64 * KIB);
  }

  @Test
  void zerosAreNotDataAndDoNotMakeNoiseLookCompressible() throws IOException {
    byte[] content = new byte[10 * MIB + 100];
    SeededContent.random(1).fill(0, content, 3 * MIB, 2 * MIB);
    Analysis analysis = analyze(Files.write(folder.resolve("disk"), content), Goal.SPACE, 0);

    assertThat(analysis.findings()).isEqualTo(new Findings("block", 1, 2 * MIB, 2 * MIB, 0, 0, 0));
    assertThat(analysis.advice().scheme()).isEqualTo("merkle");
  }

  @Test
  void aLargeFolderIsJudgedFromSamplesOfItsBytes() throws IOException {
    Files.write(folder.resolve("large"), SeededContent.random(1).bytes(24 * MIB));
    byte[] text = SeededContent.text(1).bytes(64 * KIB);
    for (int i = 0; i < 128; i++) {
      Files.write(folder.resolve("small" + i), text);
    }
    Survey survey = new FolderSurvey(folder, 8 * MIB).take(0);
    Contents found = survey.situation().workload().getWritten();

    assertThat(survey.findings().logicalBytes()).isEqualTo(32 * MIB);
    assertThat(survey.findings().examinedBytes()).isCloseTo(8L * MIB, within(512L * KIB));
    assertThat((double) found.getRandomBytesByBlockSize(0) / found.getAssessedBytes())
        .isCloseTo(0.75, within(0.07));
  }

  @Test
  void aLargeImageIsProbedForItsData() throws IOException {
    Path image = folder.resolve("disk");
    try (RandomAccessFile file = new RandomAccessFile(image.toFile(), "rw")) {
      file.setLength(1024 * MIB);
      file.seek(512 * MIB);
      file.write(SeededContent.random(1).bytes(32 * MIB));
    }
    Findings found = new ImageSurvey(image, 2).take(0).findings();

    assertThat(found.examinedBytes()).isEqualTo(16 * MIB);
    assertThat(found.logicalBytes()).isCloseTo(32L * MIB, withinPercentage(1));
  }

  @Test
  void whatCannotBeAnalyzedIsRefusedWithItsCause() throws Exception {
    assertThatThrownBy(() -> analyze(folder.resolve("missing"), Goal.SPEED, 0))
        .isInstanceOf(NoSuchFileException.class);
    assertRefused(folder, "it holds no data");
    assertRefused(Files.createFile(folder.resolve("empty")), "it is empty");
    assertRefused(pipe(folder.resolve("pipe")), "pipe, socket or device");
    assertRefused(
        Files.createSymbolicLink(folder.resolve("link"), folder.resolve("missing")),
        "link that leads nowhere");
    assertRefused(folder, "links are not followed");
    assertRefused(Files.write(folder.resolve("zeros"), new byte[MIB]), "nothing but zeros");
  }

  private static void assertRefused(Path path, String cause) {
    assertThatThrownBy(() -> analyze(path, Goal.SPEED, 0))
        .isInstanceOf(IOException.class)
        .hasMessageContaining(cause);
  }

  private static Analysis analyze(Path path, Goal goal, long requestBytes) throws IOException {
    return Analysis.of(path, goal, requestBytes, FixedCosts::get);
  }

  private static Path pipe(Path path) throws IOException, InterruptedException {
    assertThat(new ProcessBuilder("mkfifo", path.toString()).start().waitFor()).isZero();
    return path;
  }
}
