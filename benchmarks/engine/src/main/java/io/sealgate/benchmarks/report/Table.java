package io.sealgate.benchmarks.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** A table for a page. {@link Figures} formats its numbers. */
public final class Table {
  private final List<String> headings;
  private final List<List<String>> rows = new ArrayList<>();

  public Table(String... headings) {
    this(List.of(headings));
  }

  public Table(List<String> headings) {
    this.headings = List.copyOf(headings);
  }

  public void row(String... cells) {
    row(List.of(cells));
  }

  public void row(List<String> cells) {
    if (cells.size() != headings.size()) {
      throw new IllegalArgumentException(cells + " does not fit under " + headings);
    }
    rows.add(List.copyOf(cells));
  }

  public List<List<String>> rows() {
    return List.copyOf(rows);
  }

  String markdown() {
    List<String> lines = new ArrayList<>();
    lines.add(line(headings));
    lines.add("|" + String.join("|", Collections.nCopies(headings.size(), "---")) + "|");
    rows.forEach(row -> lines.add(line(row)));
    return String.join("\n", lines);
  }

  private static String line(List<String> cells) {
    return cells.stream()
        .map(cell -> cell.replace("|", "\\|"))
        .collect(Collectors.joining(" | ", "| ", " |"));
  }
}
