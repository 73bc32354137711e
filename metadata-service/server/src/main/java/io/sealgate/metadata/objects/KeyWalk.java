package io.sealgate.metadata.objects;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.errors.RequestException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Reads one page of a table that is indexed by volume and key, in one statement. With a delimiter
 * it probes the index once for each entry, and so steps over a common prefix of any size.
 */
final class KeyWalk {
  /** One of the two is null. */
  record Entry<T>(@Nullable T item, @Nullable String commonPrefix) {}

  /** If {@code truncated}, at least one more entry follows. */
  record Page<T>(List<Entry<T>> entries, boolean truncated) {}

  private static final int MAX_ENTRIES = 1000;

  private static final String PROBE =
      """
      SELECT %s AS step, %s, substring(key FOR :prefixBytes + :delimiterBytes - 1
               + nullif(position(:delimiter IN substring(key FROM :prefixBytes + 1)), 0))
               AS common_prefix
      FROM %s WHERE volume_id = :volume AND %s AND key < :end ORDER BY %s LIMIT 1
      """;

  private static final String VOLUME_EXISTS = "EXISTS (SELECT FROM volumes WHERE id = :volume)";

  private final String flat;
  private final String delimited;

  /** For a table with one row for each key. */
  static KeyWalk overKeys(String table, String columns) {
    return new KeyWalk(table, "key, " + columns, "key", ":key", "%s");
  }

  /** For one in which a key's rows are ordered by {@code row}, one of the columns. */
  static KeyWalk overKeysAnd(String row, String table, String columns) {
    return new KeyWalk(table, "key, " + columns, "key, " + row, ":key, :row", "%s, walk." + row);
  }

  /**
   * Prepares the two statements.
   *
   * @param order the columns of the index after {@code volume_id}
   * @param start their values at the first position
   * @param previous their values at the entry before, with a place for its key
   */
  private KeyWalk(String table, String columns, String order, String start, String previous) {
    String fromStart = "(%s) >= (%s) AND %s".formatted(order, start, VOLUME_EXISTS);
    String pastPrevious =
        "(%s) > (%s)"
            .formatted(
                order, previous.formatted("coalesce(walk.common_prefix || '\\xff', walk.key)"));
    flat =
        """
        SELECT %s, NULL::bytea AS common_prefix
        FROM %s WHERE volume_id = :volume AND %s AND key < :end ORDER BY %s LIMIT :rows
        """
            .formatted(columns, table, fromStart, order);
    delimited =
        """
        WITH RECURSIVE walk AS (
          (%s) UNION ALL SELECT next.* FROM walk, LATERAL (%s) next WHERE walk.step < :rows)
        SELECT * FROM walk ORDER BY step
        """
            .formatted(
                PROBE.formatted("1", columns, table, fromStart, order),
                PROBE.formatted("walk.step + 1", columns, table, pastPrevious, order));
  }

  <T> Page<T> page(
      JdbcClient jdbc,
      long volumeId,
      KeyRange range,
      KeyRange.Start start,
      int limit,
      RowMapper<T> items) {
    RequestException.check(
        limit >= 0 && limit <= MAX_ENTRIES, "The limit must be from 0 to " + MAX_ENTRIES + ".");
    byte[] delimiter = range.delimiter().getBytes(UTF_8);
    List<Entry<T>> found =
        jdbc.sql(delimiter.length == 0 ? flat : delimited)
            .param("volume", volumeId)
            .param("key", start.key().toByteArray())
            .param("row", start.row())
            .param("end", range.end().toByteArray())
            .param("prefixBytes", range.prefix().getBytes(UTF_8).length)
            .param("delimiter", delimiter)
            .param("delimiterBytes", delimiter.length)
            .param("rows", limit + 1)
            .query((row, index) ->
                row.getBytes("common_prefix") == null
                    ? new Entry<T>(items.mapRow(row, index), null)
                    : new Entry<T>(null, Columns.utf8(row, "common_prefix")))
            .list();
    return new Page<>(found.subList(0, Math.min(limit, found.size())), found.size() > limit);
  }
}
