package io.sealgate.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assumptions.assumeThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ReportTest {
  private static final String PAGE = "Before\n<!-- begin part -->\nold\n<!-- end part -->\nAfter\n";

  @TempDir Path folder;
  private final Report report = new Report();

  @Test
  void aTableReplacesTheLastOneAndTheProseStays() throws IOException {
    Path page = Files.writeString(folder.resolve("page.md"), PAGE);
    Table table = new Table("Name", "Value");
    table.row("a|b", "$1");
    report.table("part", table);
    report.publish(page);
    report.publish(page);

    assertThat(page)
        .hasContent(
            """
            Before
            <!-- begin part -->

            | Name | Value |
            |---|---|
            | a\\|b | $1 |

            <!-- end part -->
            After
            """);
  }

  @Test
  void aPartWithNoPlaceLeavesThePageAsItWas() throws IOException {
    Path page = Files.writeString(folder.resolve("page.md"), PAGE);
    report.text("part", "new");
    report.text("stray", "new");

    assertThatThrownBy(() -> report.publish(page)).hasMessageContaining("<!-- begin stray -->");
    assertThat(page).hasContent(PAGE);
  }

  @Test
  void panelsBecomeOneImageThatThePageShows() throws IOException {
    assumeThatCode(Svg::checkFonts).doesNotThrowAnyException();
    Path page = Files.writeString(folder.resolve("page.md"), PAGE);
    BarChart bars = new BarChart("Bars & more", "MB/s");
    bars.add("merkle", "Text", 1200);
    LineChart lines = new LineChart("Lines", "Blocks", "Share").logX();
    lines.add("keep", 1, 0.5);
    lines.add("keep", 1000, 0.9);
    report.chart("part", "Two panels", bars, lines);
    report.publish(page);

    assertThat(page).content().contains("![Two panels](charts/part.svg)");
    assertThat(folder.resolve("charts/part.svg"))
        .content()
        .contains(">Bars &amp; more<", ">merkle<", ">keep<", ">1,000<");
  }

  @Test
  void figuresKeepThreeDigits() {
    assertThat(Figures.rounded(0.051234)).isEqualTo("0.0512");
    assertThat(Figures.rounded(1234.5)).isEqualTo("1,230");
    assertThat(Figures.rounded(0)).isEqualTo("0");
    assertThat(Figures.rounded(Double.NaN)).isEqualTo("none");
    assertThat(Figures.percent(0.125)).isEqualTo("12.5%");
    assertThat(Figures.bytes(65_536)).isEqualTo("64 KiB");
  }
}
