package io.sealgate.cli.terminal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Rows of text in aligned columns. Every row has the same number of cells. */
public final class Table {
  private static final int GAP = 2;

  private final List<List<String>> rows = new ArrayList<>();

  public Table row(String... cells) {
    // Escaped here already, so that widths are those of what is shown.
    rows.add(Arrays.stream(cells).map(Terminal::printable).toList());
    return this;
  }

  public List<String> lines() {
    int[] widths = new int[rows.isEmpty() ? 0 : rows.getFirst().size()];
    Arrays.setAll(
        widths, column -> rows.stream().mapToInt(row -> width(row.get(column))).max().orElse(0));
    return rows.stream().map(row -> line(row, widths)).toList();
  }

  private static String line(List<String> row, int[] widths) {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < row.size() - 1; column++) {
      String cell = row.get(column);
      line.append(cell).repeat(' ', widths[column] - width(cell) + GAP);
    }
    return line.append(row.getLast()).toString();
  }

  private static int width(String cell) {
    return cell.codePointCount(0, cell.length());
  }
}
