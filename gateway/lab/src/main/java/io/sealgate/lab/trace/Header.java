package io.sealgate.lab.trace;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Which cell of a row holds what. */
final class Header {
  enum Column {
    TIME("time", "timestamp"),
    OPERATION("operation", "op", "type"),
    FILE("file"),
    OFFSET("offset", "offsetbytes"),
    LENGTH("length", "lengthbytes", "size", "sizebytes"),
    STREAM("stream");

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> names;

    Column(String... names) {
      this.names = List.of(names);
    }

    String label() {
      return names.getFirst();
    }
  }

  static final List<Column> REQUIRED = List.of(Column.OPERATION, Column.OFFSET, Column.LENGTH);

  private final List<String> names;
  private final Map<Column, Integer> places = new EnumMap<>(Column.class);

  /** Takes any row: {@link #missing} tells whether it is a header. */
  Header(List<String> row) {
    names =
        row.stream()
            .map(cell -> cell.toLowerCase(Locale.ROOT).replaceAll("[\\s_()\\[\\]-]", ""))
            .toList();
    for (Column column : Column.values()) {
      column.names.stream()
          .filter(names::contains)
          .findFirst()
          .ifPresent(name -> places.put(column, names.indexOf(name)));
    }
  }

  List<Column> missing() {
    return REQUIRED.stream().filter(column -> !places.containsKey(column)).toList();
  }

  void checkNoColumnIsRepeated() {
    places.forEach((column, place) -> {
      if (names.lastIndexOf(names.get(place)) != place) {
        throw new TraceException("the header has two columns named " + column.label());
      }
    });
  }

  /** A cell too many may have pushed the others into the wrong columns. */
  void checkFits(List<String> row) {
    if (row.size() > names.size()) {
      throw new TraceException(
          "the row has %d cells, but the header has %d".formatted(row.size(), names.size()));
    }
  }

  /** Empty if the header or the row lacks the column. */
  String cell(List<String> row, Column column) {
    int place = places.getOrDefault(column, row.size());
    return place < row.size() ? row.get(place) : "";
  }
}
