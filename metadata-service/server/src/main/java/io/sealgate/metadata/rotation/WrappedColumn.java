package io.sealgate.metadata.rotation;

import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A column that holds wrapped secrets. Both names come quoted from PostgreSQL's own catalog. */
record WrappedColumn(String table, String name) {
  /** Found by name, so that a new one is covered without anyone having to list it. */
  static List<WrappedColumn> all(JdbcClient jdbc) {
    return jdbc.sql("SELECT table_name, column_name FROM wrapped_columns ORDER BY 1, 2")
        .query((row, index) -> new WrappedColumn(row.getString(1), row.getString(2)))
        .list();
  }

  /** How many secrets, in all columns, are under a former master key. */
  static long countDraining(JdbcClient jdbc) {
    return all(jdbc).stream()
        .mapToLong(column ->
            jdbc.sql("SELECT count(*) " + column.drainingRows()).query(Long.class).single())
        .sum();
  }

  /** A FROM and a WHERE clause. */
  String drainingRows() {
    return """
    FROM ONLY %s WHERE catalog_key_of(%s) = ANY (ARRAY (
      SELECT catalog_key_id FROM master_keys WHERE state = 'draining'))
    """
        .formatted(table, name);
  }

  @Override
  public String toString() {
    return table + "." + name;
  }
}
