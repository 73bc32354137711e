package io.sealgate.benchmarks.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What one run found. Each part has a name, and replaces what stands in a page between the lines
 * {@code <!-- begin NAME -->} and {@code <!-- end NAME -->}. The prose around them stays.
 */
public final class Report {
  private final Map<String, String> parts = new LinkedHashMap<>();
  private final Map<String, Table> tables = new LinkedHashMap<>();
  private final Map<String, List<Chart>> charts = new LinkedHashMap<>();

  public void text(String name, String markdown) {
    if (parts.putIfAbsent(name, markdown) != null) {
      throw new IllegalArgumentException("the report has two parts named " + name);
    }
  }

  /** Takes a table that has all its rows. */
  public void table(String name, Table table) {
    text(name, table.markdown());
    tables.put(name, table);
  }

  /** The panels stand side by side in one image, {@code charts/NAME.svg} beside the page. */
  public void chart(String name, String description, Chart... panels) {
    text(name, "![" + description + "](" + imageOf(name) + ")");
    charts.put(name, List.of(panels));
  }

  public Map<String, Table> tables() {
    return Map.copyOf(tables);
  }

  /** Every part but the charts, for a terminal. */
  public String markdown() {
    return parts.entrySet().stream()
        .filter(part -> !charts.containsKey(part.getKey()))
        .map(part -> "## " + part.getKey() + "\n\n" + part.getValue() + "\n")
        .collect(Collectors.joining("\n"));
  }

  /** Returns the page's text with this report in it. Throws if a part has no place there. */
  public String laidInto(Path page) throws IOException {
    if (!Files.isRegularFile(page)) {
      throw new IOException("the page " + page + " is missing");
    }
    String text = Files.readString(page);
    for (Map.Entry<String, String> part : parts.entrySet()) {
      String begin = "<!-- begin " + part.getKey() + " -->";
      String end = "<!-- end " + part.getKey() + " -->";
      int from = text.indexOf(begin);
      int to = text.indexOf(end);
      if (from < 0 || to < from) {
        throw new IOException(page + " lacks the line " + begin + " and, below it, " + end);
      }
      // Without the blank lines, Markdown would take the part for more of the comment's HTML.
      text =
          text.substring(0, from) + begin + "\n\n" + part.getValue() + "\n\n" + text.substring(to);
    }
    return text;
  }

  /** Writes the page and its charts; or nothing, if a part has no place there. */
  public void publish(Path page) throws IOException {
    String text = laidInto(page);
    for (Map.Entry<String, List<Chart>> chart : charts.entrySet()) {
      Path image = page.resolveSibling(imageOf(chart.getKey()));
      Files.createDirectories(image.getParent());
      Files.writeString(image, Svg.of(chart.getValue()));
    }
    Files.writeString(page, text);
  }

  private static String imageOf(String name) {
    return "charts/" + name + ".svg";
  }
}
