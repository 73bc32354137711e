package io.sealgate.benchmarks.papers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThatCode;

import io.sealgate.benchmarks.Experiment;
import io.sealgate.benchmarks.report.Report;
import io.sealgate.benchmarks.report.Svg;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class PapersTest {
  private static final String PAGE =
      "<!-- begin one -->\n<!-- end one -->\n<!-- begin two -->\n<!-- end two -->\n";

  private record Stub(String name, String page) implements Experiment {
    @Override
    public void run(boolean quick, Report report) {
      report.text(name, "result of " + name);
    }
  }

  @TempDir Path pages;
  private Path page;
  private final StringWriter output = new StringWriter();

  @BeforeEach
  void writePage() throws IOException {
    page = Files.writeString(pages.resolve("page.md"), PAGE);
  }

  @Test
  void aQuickRunOnlyPrints() {
    assertThat(run("--quick")).isZero();
    assertThat(output.toString()).contains("result of one", "result of two");
    assertThat(page).hasContent(PAGE);
  }

  @Test
  void aNamedExperimentRewritesItsOwnPartsAlone() {
    assumeThatCode(Svg::checkFonts).doesNotThrowAnyException();
    assertThat(run("two")).isZero();
    assertThat(page).content().contains("result of two").doesNotContain("result of one");
  }

  @Test
  void anUnknownNameIsRefusedBeforeAnythingRuns() {
    assertThat(run("one", "three")).isEqualTo(2);
    assertThat(output.toString())
        .contains("no experiment named three; there are: one, two")
        .doesNotContain("result of");
  }

  private int run(String... arguments) {
    return new Papers(List.of(new Stub("one", "page.md"), new Stub("two", "page.md")), pages)
        .commandLine()
        .setOut(new PrintWriter(output, true))
        .setErr(new PrintWriter(output, true))
        .execute(arguments);
  }
}
