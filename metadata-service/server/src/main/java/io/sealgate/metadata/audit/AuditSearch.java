package io.sealgate.metadata.audit;

import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.errors.RequestException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads the log. */
@Component
final class AuditSearch {
  private static final int MAX_LISTED = 10_000;
  private static final int PAGE_ENTRIES = 1000;

  private final JdbcClient jdbc;
  private final Transactions transactions;

  AuditSearch(JdbcClient jdbc, Transactions transactions) {
    this.jdbc = jdbc;
    this.transactions = transactions;
  }

  List<AuditEntry> newestFirst(AuditFilter filter, long before, int limit) {
    RequestException.check(
        limit >= 1 && limit <= MAX_LISTED, "The limit must be from 1 to " + MAX_LISTED + ".");
    return page(filter, "number < :bound ORDER BY number DESC", before, limit);
  }

  /**
   * Holds one page at a time, and no connection in between. The first is read before it returns.
   */
  Iterator<AuditEntry> oldestFirst(AuditFilter filter) {
    Stream<List<AuditEntry>> pages =
        Stream.iterate(
            after(filter, Long.MIN_VALUE),
            page -> !page.isEmpty(),
            page ->
                page.size() < PAGE_ENTRIES ? List.of() : after(filter, page.getLast().number()));
    return pages.flatMap(List::stream).iterator();
  }

  private List<AuditEntry> after(AuditFilter filter, long number) {
    return page(filter, "number > :bound ORDER BY number", number, PAGE_ENTRIES);
  }

  private List<AuditEntry> page(AuditFilter filter, String range, long bound, int limit) {
    Map<String, Object> values = new HashMap<>(Map.of("bound", bound, "limit", limit));
    String sql =
        "SELECT * FROM audit_log WHERE %s AND %s LIMIT :limit"
            .formatted(filter.condition(values), range);
    return transactions.scan(
        () -> jdbc.sql(sql).params(values).query((row, index) -> AuditEntry.read(row)).list());
  }
}
